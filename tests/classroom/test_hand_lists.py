"""Hands as teachers type and save them."""

import pytest
import xlsxwriter
from hypothesis import given
from hypothesis import strategies as st

from cardhall.classroom.hand_lists import read_hands, read_hands_argument
from cardhall.protocol.errors import BadRequest

HANDS = [[3, 3, 8, 8], [1, 11, 12, 13]]


@pytest.mark.parametrize(
    "text",
    [
        "3 3 8 8, 1 11 12 13",
        " 3 3 8 8 ,a j q k, ",
        "3,3,8,8; A,J,Q,K",
        "3-3-8-8 1-11-12-13",
        "3 3 8 8 / A J Q K",
        "3388 AJQK",
        "[[3, 3, 8, 8], [1, 11, 12, 13]]",
        "(3, 3, 8, 8), (1, 11, 12, 13)",
        "３　３　８　８，Ａ、Ｊ、Ｑ、Ｋ",
        "3♥ 3♠ 8♦️ 8c\nAH JD QS KC",
        "\ufeff3 3 8 8\r\n\r\n1 11 12 13\r\n",
        "1. 3 3 8 8\n2) A J Q K",
        "Hand 1: 3 3 8 8\nHand 2: A J Q K",
        "- 3 3 8 8  # needs a fraction\n# the next is easy\n• A J Q K",
        "Class 5b, week 3\n\nCard 1;Card 2;Card 3;Card 4\n3;3;8;8;;\n;;;;;\n1;11;12;13;;",
        'A,B,C,D\n"3","3","8","8"\n01,11.0,12,13',
        "第1张\t第2张\t第3张\t第4张\n3\t3\t8\t8\nA\tJ\tQ\tK",
        "| a | b | c | d |\n|---|---|---|---|\n| 3 | 3 | 8 | 8 |\n| A | J | Q | K |",
    ],
)
def test_every_usual_spelling_gives_the_same_hands(text):
    assert read_hands_argument(text) == HANDS


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "at least one hand"),
        ("Hands\n,,,", "at least one hand"),
        ("3 3 8 8, 1 2 3", "'1 2 3' is not a hand"),
        ("3 3 8 8 1 2 3 4", "'3 3 8 8 1 2 3 4' is not"),
        ("1 2 3 14", "'1 2 3 14' is not"),
        ("1 2 3 -4", "'1 2 3 -4' is not"),
        ("1 2 3 0", "'1 2 3 0' is not"),
        ("1 2 3.5 4", "'1 2 3.5 4' is not"),
        ("1.5 2 3", "'1.5 2 3' is not"),
        ("1*2*3*4", "'1*2*3*4' is not"),
        ("3 x 8 8\n1 2 3 4", "Line 1: '3 x 8 8' is not"),
        ("l 2 3 4\n1 2 3 4", "Line 1: 'l 2 3 4' is not"),
        ("A J Z K\n1 2 3 4", "Line 1: 'A J Z K' is not"),
        ("#REF!,3,8,8\n1,2,3,4", "Line 1: '#REF!,3,8,8' is not"),
        ("1 2 3 4\n\nthe end", "Line 3: 'the end' is not"),
        ("no/such/hands.txt", "no/such/hands.txt cannot be read"),
    ],
)
def test_anything_else_is_refused_by_name(text, words):
    with pytest.raises(BadRequest) as refusal:
        read_hands_argument(text)
    assert words in refusal.value.message


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_text_file_is_read_in_any_encoding(tmp_path, encoding):
    (file := tmp_path / "hands").write_text("Números\n3 3 8 8\nA J Q K\n", encoding=encoding)
    assert read_hands_argument(f"'{file}' ") == HANDS


def test_a_workbook_is_read_and_a_picture_is_not(tmp_path):
    with xlsxwriter.Workbook(file := tmp_path / "hands.xlsx") as book:
        sheet = book.add_worksheet()
        for number, row in {0: ["Monday"], 2: HANDS[0], 4: "AJQK"}.items():
            sheet.write_row(number, 1, row)
    assert read_hands_argument(str(file)) == HANDS
    file.write_bytes(b"\x89PNG\r\n\x1a\n" + bytes(range(256)))
    with pytest.raises(BadRequest, match="is no list of hands"):
        read_hands_argument(str(file))


@given(st.text("0123 AJqx,;.-_/()#:\n\u0301♥²"))
def test_any_text_gives_hands_or_a_reason(text):
    try:
        hands = read_hands(text)
    except BadRequest as refusal:
        assert refusal.code == "bad_option"
    else:
        assert hands and all(len(hand) == 4 and {*hand} <= {*range(1, 14)} for hand in hands)
