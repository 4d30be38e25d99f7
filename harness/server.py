"""A static host on the loopback, which can be told to be slow or to misbehave."""

import gzip
import mimetypes
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from fnmatch import fnmatch
from functools import lru_cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Lock, Thread
from typing import Self
from urllib.parse import unquote, urlsplit

CHUNK = 16_384
TYPES = {".wasm": "application/wasm", ".js": "text/javascript", ".mjs": "text/javascript"}


@dataclass
class Reply:
    """`sent` cuts the body short of its announced length; `before_chunk` may hold each piece back."""

    body: bytes
    status: int = 200
    headers: dict[str, str] = field(default_factory=dict)
    sent: int | None = None
    before_chunk: Callable[[int], object] = lambda offset: None


@lru_cache(maxsize=256)
def gzipped(body: bytes) -> bytes:
    return gzip.compress(body, 9)


class Host:
    """Serves `root` under `prefix`. `faults` maps a pattern of paths to a function that alters the reply."""

    def __init__(self, root: Path, prefix: str = "/", *, compress: bool = False, bits_a_second: float = 0):
        self.root, self.prefix, self.compress, self.bits_a_second = root, prefix, compress, bits_a_second
        self.faults: dict[str, Callable[[Reply], object]] = {}
        self.served: list[tuple[str, int]] = []
        self._line, self._line_free_at = Lock(), 0.0
        host = self

        class Handler(BaseHTTPRequestHandler):
            protocol_version, disable_nagle_algorithm = "HTTP/1.1", True

            def handle(self) -> None:
                with suppress(ConnectionError):
                    super().handle()

            def do_GET(self) -> None:
                host._send(self, host._reply(unquote(urlsplit(self.path).path)))

            def log_message(self, format: str, *args: object) -> None:
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}{prefix}"

    def __enter__(self) -> Self:
        Thread(target=self._server.serve_forever, args=[0.02], daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._server.shutdown()
        self._server.server_close()

    def _reply(self, path: str) -> Reply:
        file = self.root / path.removeprefix(self.prefix).lstrip("/")
        file = file / "index.html" if file.is_dir() else file
        reply = Reply(b"Not found", 404)
        if path.startswith(self.prefix) and ".." not in file.parts and file.is_file():
            kind = TYPES.get(file.suffix) or mimetypes.guess_type(file)[0] or "application/octet-stream"
            caching = "no-cache" if file.suffix == ".html" else "max-age=600"
            reply = Reply(file.read_bytes(), 200, {"Content-Type": kind, "Cache-Control": caching})
        for pattern, fault in list(self.faults.items()):
            if fnmatch(path, pattern):
                fault(reply)
        if self.compress:
            reply.body, reply.headers["Content-Encoding"] = gzipped(reply.body), "gzip"
        self.served.append((path, len(reply.body)))
        return reply

    def _send(self, request: BaseHTTPRequestHandler, reply: Reply) -> None:
        request.send_response(reply.status)
        for name, value in (reply.headers | {"Content-Length": str(len(reply.body))}).items():
            request.send_header(name, value)
        request.end_headers()
        body = reply.body[: reply.sent]
        for offset in range(0, len(body), CHUNK):
            reply.before_chunk(offset)
            self._wait_for_line(len(chunk := body[offset : offset + CHUNK]))
            request.wfile.write(chunk)
        request.close_connection = reply.sent is not None

    def _wait_for_line(self, size: int) -> None:
        """All connections share one line, as a reader's do."""
        if self.bits_a_second:
            with self._line:
                start = max(self._line_free_at, time.monotonic() - 0.02)
                until = self._line_free_at = start + 8 * size / self.bits_a_second
            time.sleep(max(0, until - time.monotonic()))
