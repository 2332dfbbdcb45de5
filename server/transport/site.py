"""The page's files, and the response to each HTTP request."""

import gzip
import ipaddress
import json
import re
import socket
from functools import cached_property, lru_cache
from hashlib import sha256
from html import escape
from http import HTTPStatus
from io import BytesIO
from pathlib import Path

import segno
from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from ...language import catalogues, tr

# JOINED

# Nobody can register a name under these, so no other site can point one at the hall.
PRIVATE_DOMAINS = ("local", "lan", "home", "home.arpa", "internal", "localdomain")
_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9_.-]+))(?::[0-9]{1,5})?")
# Browsers open no page on these, which other protocols use. Most of those below 1024 are left out.
BLOCKED_PORTS = {
    *(21, 22, 23, 25, 53, 110, 143, 1719, 1720, 1723, 2049, 3659, 4045, 4190, 5060, 5061, 6000),
    *(6566, 6665, 6666, 6667, 6668, 6669, 6679, 6697, 10080),
}


def url_of(address: str, port: int) -> str:
    host = f"[{address}]" if ":" in address else address
    return f"http://{host}:{port}/"


def own_names(bind: str) -> set[str]:
    """Without asking a name server, which can take seconds."""
    machine = socket.gethostname().lower()
    short = machine.partition(".")[0]
    at_home = [f"{short}.{domain}" for domain in PRIVATE_DOMAINS]
    return {"localhost", bind.lower(), machine, short, *at_home}


def is_own_host(host: str, names: set[str]) -> bool:
    if not (parts := _HOST.fullmatch(host.lower())):
        return False
    name = parts[1] or parts[2].removesuffix(".")
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return name in names
    return True


def is_own_origin(origin: str, host: str) -> bool:
    return origin.lower().removesuffix(":80") == f"http://{host.lower()}".removesuffix(":80")


# JOINED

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
        self.files["languages.json"] = _as_file(catalogues.available())
        for tag in sorted(catalogues.available().keys() - {"en"}):
            for part in ("", "host/"):
                texts = catalogues.page_catalogue(tag, host=bool(part))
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


# JOINED

SOCKET_PATH = "/ws"
# Its four letters are a code, or `host`.
_PAGE = re.compile(r"/(?:(?:board/)?[A-Za-z]{4}/?)?")
_QR = re.compile(r"(?:room=([A-Za-z]{4})?)?")
_NO_GZIP = re.compile(r"gzip\s*;\s*q=0(?:\.0*)?\s*(?:,|$)")
# websockets takes milliseconds over thousands of words in these headers.
_LISTS = ("Connection", "Upgrade", "Sec-WebSocket-Protocol")
LONGEST_LISTS = 500
POLICY = (
    "default-src 'self'; img-src 'self' data:; connect-src 'self'{socket};"
    " base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
BUSY_PAGE = (
    '<!doctype html><meta name="viewport" content="width=device-width, initial-scale=1">'
    '<meta http-equiv="refresh" content="10"><title>cardhall</title><h1>{message}</h1>'
)


class Site:
    """`names` are those by which the hall may be called, apart from any IP address."""

    def __init__(self, page: Page, names: set[str]) -> None:
        self.page = page
        self.names = names
        # Where guests reach the page.
        self.url = ""

    def answer(self, request: Request) -> Response | None:
        """None if the request may go on to open a WebSocket."""
        hosts = request.headers.get_all("Host")
        if len(hosts) != 1 or not is_own_host(hosts[0], self.names):
            # It names no address, since the other site could read it.
            advice = tr("The hall does not go by that name: use the address on the host's screen.")
            return refusal(HTTPStatus.FORBIDDEN, advice)
        if not all(is_own_origin(each, hosts[0]) for each in request.headers.get_all("Origin")):
            return refusal(HTTPStatus.FORBIDDEN, tr("Other sites may not talk to the hall."))
        if request.method not in ("GET", "HEAD"):
            response = refusal(HTTPStatus.METHOD_NOT_ALLOWED, tr("The page can only be read."))
            response.headers["Allow"] = "GET, HEAD"
            return response
        path, _, query = request.path.partition("?")
        if path == SOCKET_PATH:
            lists = [value for name in _LISTS for value in request.headers.get_all(name)]
            return too_large() if sum(map(len, lists)) > LONGEST_LISTS else None
        if file := self._find(path, query):
            return _serve(file, request.headers, hosts[0])
        return refusal(HTTPStatus.NOT_FOUND, tr("The hall has no such page."))

    def _find(self, path: str, query: str) -> File | None:
        if path.startswith("/static/"):
            return self.page.files.get(path.removeprefix("/static/"))
        if path == "/qr.svg" and (asked := _QR.fullmatch(query)):
            return _qr_code(self.url + (asked[1] or "").upper())
        return self.page.files[INDEX] if _PAGE.fullmatch(path) else None


def refusal(status: HTTPStatus, sentence: str) -> Response:
    body = f"{sentence}\n".encode()
    headers = Headers(
        {"Content-Type": "text/plain;charset=utf-8", "Content-Length": str(len(body))}
    )
    return Response(status, status.phrase, headers, body)


def busy_page(message: str) -> Response:
    """A page that shows why the hall cannot take the browser, and tries again by itself."""
    body = BUSY_PAGE.format(message=escape(message)).encode()
    headers = Headers({"Content-Type": HTML, "Content-Length": str(len(body))})
    status = HTTPStatus.SERVICE_UNAVAILABLE
    return Response(status, status.phrase, headers, body)


def too_large() -> Response:
    return refusal(HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE, tr("The request is too large."))


def _serve(file: File, asked: Headers, host: str) -> Response:
    """Headers are few, since over the page's many small files they weigh as much as its style."""
    headers = Headers({"ETag": file.etag, "Cache-Control": "no-cache", "Vary": "Accept-Encoding"})
    if file.etag.removeprefix("W/") in "".join(asked.get_all("If-None-Match")):
        return Response(HTTPStatus.NOT_MODIFIED, "Not Modified", headers)
    body, encodings = file.body, ",".join(asked.get_all("Accept-Encoding")).lower()
    if "gzip" in encodings and not _NO_GZIP.search(encodings):
        body, headers["Content-Encoding"] = file.gzipped, "gzip"
    headers.update({"Content-Type": file.content_type, "Content-Length": str(len(body))})
    if file.content_type in (HTML, SVG):
        # Before 15.4, Safari does not count a WebSocket as 'self'. A policy cannot name IPv6.
        socket = "" if host.startswith("[") else f" ws://{host}"
        headers["Content-Security-Policy"] = POLICY.format(socket=socket)
        headers["X-Content-Type-Options"] = "nosniff"
    return Response(HTTPStatus.OK, "OK", headers, body)


@lru_cache(64)
def _qr_code(url: str) -> File:
    svg = BytesIO()
    # Trying all eight masks for the best would hold up the hall several times as long.
    code = segno.make(url, micro=False, error="M", mask=2)
    code.save(svg, kind="svg", dark="#000", light="#fff", xmldecl=False, omitsize=True)
    return File(SVG, svg.getvalue())
