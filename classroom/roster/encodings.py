"""Decoding a text file that does not say how it is encoded."""

import codecs
import re
from contextlib import suppress
from typing import NamedTuple

from ...language import tr

BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF8: "utf-8-sig",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
WESTERN = "áàâãäåæçéèêëíìîïñóòôõöøœúùûüýÿßšž"
# Old encodings, the likelier first, with the letters that names written in them have.
# General encoding detectors need more text than a short list has.
ALPHABETS = {
    "windows-1252": WESTERN,
    "windows-1250": "áäąâăćčďéęěëíîĺľłńňóôöőŕřśšşťţúůüűýźżžđ",
    "windows-1254": "âçğıi̇îöşûü",
    "macintosh": WESTERN,
    "cp850": WESTERN,
    "windows-1251": "а-яёєіїґђјљњћџ",
    "windows-1253": "ά-ώ",
    "windows-1255": "א-ת",
    "windows-1256": "ء-يپچژگک",
}
# Nearly any pair of bytes is a character in each of these, but only in one is it a usual surname.
SURNAMES = {
    "gb18030": "王李张刘陈杨黄赵吴周徐孙马朱胡郭何林高罗郑梁谢宋唐许韩邓冯曹彭曾肖田董潘袁蔡蒋姓",
    "cp949": "김이박최정강조윤장임한오서신권황안송전홍유고문양손성",
    "cp950": "陳林黃張李王吳劉蔡楊許鄭謝郭洪曾邱廖賴周徐蘇葉莊呂姓",
    "cp932": "佐鈴高田伊渡山中小加吉松井木林斎清森池橋石阿氏",
}
SAMPLE_LENGTH = 20_000  # characters

_WORD = re.compile(r"[^\x00-@\[-`{-\x7f]+")  # ASCII's letters, and all beyond it
_IDEOGRAPHS = re.compile("[ぁ-ー一-鿿가-힣]+")


class Decoded(NamedTuple):
    text: str
    # The encoding, if it had to be guessed.
    guessed: str = ""

    def notes_on(self, names: list[str]) -> list[str]:
        doubtful = next((name for name in names if not name.isascii()), None)
        if not (self.guessed and doubtful):
            return []
        note = tr(
            "The file was read as {encoding}. If {name} looks wrong, save it as .xlsx.",
            encoding=self.guessed,
            name=doubtful,
        )
        return [note]


def decode(data: bytes) -> Decoded | None:
    """Return None for binary data."""
    for mark, encoding in BYTE_ORDER_MARKS.items():
        if data.startswith(mark):
            return Decoded(data.decode(encoding, "replace"))
    even, odd = data[::2].count(0), data[1::2].count(0)
    if max(even, odd) > len(data) / 10 and min(even, odd) < max(even, odd) / 4:
        encoding = "utf-16-be" if even > odd else "utf-16-le"
        return Decoded(data.decode(encoding, "replace"), encoding)
    if len(re.findall(b"[\x01-\x08\x0e-\x19]", data[:SAMPLE_LENGTH])) > 3:
        return None
    with suppress(UnicodeError):
        return Decoded(data.decode())
    candidates: list[Decoded] = []
    for encoding in (*ALPHABETS, *SURNAMES):
        with suppress(UnicodeError):
            candidates.append(Decoded(data.decode(encoding), encoding))
    return max(candidates, key=_likelihood)


def _likelihood(candidate: Decoded) -> float:
    words = [word for word in _WORD.findall(candidate.text[:SAMPLE_LENGTH]) if not word.isascii()]
    words = [part for word in words for part in word.split() if not part.isascii()]
    if surnames := SURNAMES.get(candidate.guessed):
        scores = [1 + (word[0] in surnames) for word in words if _IDEOGRAPHS.fullmatch(word)]
        return 0.9 * sum(scores) / (len(words) or 1)
    return sum(_is_spelt_with(ALPHABETS[candidate.guessed], word) for word in words) / (
        len(words) or 1
    )


def _is_spelt_with(letters: str, word: str) -> bool:
    """A word in a Latin alphabet has some ASCII letters, and a word in any other has none."""
    word = word.replace("’", "")
    plain = any(map(str.isascii, word))
    latin = "-" not in letters
    well_cased = word.istitle() or word.isupper() or word == word.lower()
    return plain == latin and well_cased and bool(re.fullmatch(f"[a-z{letters}]+", word.lower()))
