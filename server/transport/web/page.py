"""The page's files, read once: no request can name a path on the disk."""

import gzip
import json
from concurrent.futures import Future, ThreadPoolExecutor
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
                self.files[name] = File(TYPES[path.suffix], path.read_bytes())
        self.files["languages.json"] = _as_file(catalogues.offered())
        tags = "".join(name + file.etag for name, file in self.files.items())
        self.version = sha256(tags.encode()).hexdigest()[:12]
        self.files[INDEX] = File(HTML, index.replace(b"{{version}}", self.version.encode()))
        # Reading a catalogue would hold up the hall's start, or else its tables.
        reader = ThreadPoolExecutor(1)
        self._translations: dict[str, Future[File]] = {
            f"languages/{tag}.json": reader.submit(_translation, tag)
            for tag in catalogues.offered()
            if tag != "en"
        }
        reader.shutdown(wait=False)

    def find(self, name: str) -> File | None:
        translation = self._translations.get(name)
        return translation.result() if translation else self.files.get(name)


def _translation(tag: str) -> File:
    return _as_file(catalogues.for_the_page(tag))


def _as_file(data: object) -> File:
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    return File(TYPES[".json"], text.encode())
