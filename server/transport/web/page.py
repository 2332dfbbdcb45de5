"""The page's files, read once: no request can name a path on the disk."""

import gzip
import json
import re
from functools import cached_property
from hashlib import sha256
from pathlib import Path

from ....language import catalogues

HTML = "text/html;charset=utf-8"
SVG = "image/svg+xml"
# Whatever else lies in the page's folder is not served.
TYPES = {
    ".html": HTML,
    ".css": "text/css",
    ".js": "text/javascript",
    ".json": "application/json",
    ".webmanifest": "application/manifest+json",
    ".svg": SVG,
    ".png": "image/png",
    ".woff2": "font/woff2",
}
INDEX = "index.html"
_INDENT_AND_COMMENT = re.compile(rb"(?ms)^[ \t]*(?:/\*.*?\*/|//[^\n]*)?")


class File:
    def __init__(self, content_type: str, body: bytes) -> None:
        self.content_type = content_type
        self.body = body
        # Weak, because it stands for the compressed form too.
        self.etag = f'W/"{sha256(body).hexdigest()[:10]}"'

    @cached_property
    def gzipped(self) -> bytes:
        return gzip.compress(self.body, mtime=0)


class Page:
    """Raises `OSError` if the folder cannot be read or has no page."""

    def __init__(self, folder: Path) -> None:
        index = (folder / INDEX).read_bytes()
        self.files: dict[str, File] = {}
        for path in sorted(folder.rglob("*")):
            name = path.relative_to(folder).as_posix()
            if path.suffix in TYPES and "/." not in f"/{name}" and path.is_file():
                self.files[name] = File(TYPES[path.suffix], _lean(path))
        self.files["languages.json"] = _as_file(catalogues.offered())
        for tag in sorted(catalogues.offered().keys() - {"en"}):
            for part in ("", "host/"):
                texts = catalogues.for_the_page(tag, host=bool(part))
                self.files[f"{part}languages/{tag}.json"] = _as_file(texts)
        tags = "".join(name + file.etag for name, file in self.files.items())
        self.version = sha256(tags.encode()).hexdigest()[:12]
        self.files[INDEX] = File(HTML, index.replace(b"{{version}}", self.version.encode()))


def _lean(path: Path) -> bytes:
    """Comments and indentation would be a ninth of a first visit. Lines keep their numbers."""
    body = path.read_bytes()
    if path.suffix not in (".js", ".css"):
        return body
    return _INDENT_AND_COMMENT.sub(lambda found: b"\n" * found[0].count(b"\n"), body)


def _as_file(data: object) -> File:
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    return File(TYPES[".json"], text.encode())
