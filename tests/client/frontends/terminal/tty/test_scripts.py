"""Names and chat in many scripts, at a real table on a real terminal."""

from support.clients import seat_together
from support.players import assert_borders_are_straight
from support.terminal import ENTER, TAB, cardhall

SAID = {
    "राम": "नमस्ते दोस्तों, क्षत्रिय स्त्री खेल शुरू करें",
    "சிவா": "வணக்கம் நண்பர்களே 👨‍👩‍👧🇩🇪❤️",
    "علی\u200cرضا": "مرحبا بكم 123 שָׂרָה x" + "\u0489" * 90,
}


def test_no_script_moves_a_border_and_a_paste_is_sent_with_its_spaces(programs):
    hall = programs.serve()
    others = [programs.client(hall, name) for name in SAID]
    code = seat_together(others, start=False, seconds=0)
    ann = cardhall(programs, "join", hall.address, "--name", "Ann", "--room", code)
    ann.wait_for(r"Ann \(you")
    assert_borders_are_straight(ann)
    others[0].ok("start")
    for number, (other, text) in enumerate(zip(others, SAID.values(), strict=True)):
        other.ok("chat", text=f"{text} #{number}")
        ann.wait_for(f"#{number}")
        assert_borders_are_straight(ann)
    assert "ی\u200c".encode() in ann.raw
    assert "👨‍👩‍👧".encode() in ann.raw
    ann.press(f"{TAB}सीता\x7f \x1b[200~one\rtwo\x1b[201~{ENTER}")
    others[0].until(lambda: others[0].last("chat")["text"] == "सी one two")
