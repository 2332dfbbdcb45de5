"""Lines of standard input as text, in whichever encoding they were typed or saved."""

import codecs
from io import BufferedReader, TextIOWrapper

LONGEST = 4096


class Keyboard:
    """`usual` is the encoding of what is not UTF-8 or marked as UTF-16."""

    def __init__(self, source: BufferedReader, usual: str) -> None:
        self._source = source
        self._usual = usual
        self._lines: TextIOWrapper | None = None

    def read(self) -> str:
        """Blocks. "" at the end of the input."""
        try:
            lines = self._lines = self._lines or self._open()
            line = rest = lines.readline(LONGEST)
            # What is too long is cut, since its rest must not be taken for the next command.
            while rest and not rest.endswith("\n"):
                rest = lines.readline(LONGEST) if len(rest) == LONGEST else ""
        except OSError:
            return ""
        return line if lines.encoding == "utf-16" else self._decoded(line.encode("latin-1"))

    def _open(self) -> TextIOWrapper:
        # Latin-1 keeps the bytes as they are, to be decoded a line at a time.
        wide = self._source.peek(2).startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        return TextIOWrapper(self._source, "utf-16" if wide else "latin-1", "replace")

    def _decoded(self, line: bytes) -> str:
        try:
            text = line.decode("utf-8", "surrogatepass")
        except UnicodeDecodeError:
            text = line.decode(self._usual, "replace")
        # A Windows console hands over an emoji as two halves.
        return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
