"""The loopback server. It opens no connection of its own."""

import re
import select
import socket
from collections.abc import Sequence
from contextlib import suppress
from http.server import BaseHTTPRequestHandler
from threading import Thread
from typing import Any, Self

from workbench.loop.replay.exchange import Body, Exchange, Request, Response, Strictness, fields, plain_path
from workbench.loop.replay.script import Script
from workbench.sources import limits

# These describe the captured connection, or point to another.
_DROPPED = {"content-length", "content-encoding", "transfer-encoding", "connection", "keep-alive", "alt-svc"}
_ORIGIN = re.compile(r"\A\s*(?:[a-zA-Z][\w+.-]*:)?//[^/?#]*")


class Replay:
    """Serves while it is entered. Read `problems()` afterwards."""

    url: str

    def __init__(self, exchanges: Sequence[Exchange], strictness: Strictness | None = None) -> None:
        self._script = Script(exchanges, strictness or Strictness())
        self._clients: list[tuple[socket.socket, Thread]] = []

    def __enter__(self) -> Self:
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._listener.setblocking(False)
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        # socketserver polls for its shutdown; closing one end of a pair wakes the thread at once.
        self._stop, self._stopped = socket.socketpair()
        self._thread = Thread(target=self._accept, daemon=True)
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._stop.close()
        self._thread.join()
        self._stopped.close()
        self._listener.close()
        for connection, thread in self._clients:
            # A request that has already arrived is still judged.
            for how in (socket.SHUT_RD, socket.SHUT_RDWR):
                with suppress(OSError):
                    connection.shutdown(how)
                thread.join(1)

    def problems(self) -> list[str]:
        return self._script.problems()

    def _accept(self) -> None:
        while self._listener in select.select([self._listener, self._stopped], [], [])[0]:
            try:
                connection, address = self._listener.accept()
            except (BlockingIOError, ConnectionError):
                continue
            connection.setblocking(True)
            thread = Thread(target=self._serve, args=(connection, address), daemon=True)
            self._clients.append((connection, thread))
            thread.start()

    def _serve(self, connection: socket.socket, address: Any) -> None:
        with connection, suppress(OSError):
            _Handler(connection, address, self._script, self.url)


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def __init__(self, connection: socket.socket, address: Any, script: Script, url: str) -> None:
        self.script = script
        self.url = url
        super().__init__(connection, address, None)  # type: ignore[arg-type]

    def __getattr__(self, name: str) -> Any:
        if name.startswith("do_"):
            return self._answer
        raise AttributeError(name)

    def log_message(self, format: str, *args: Any) -> None:
        """Silent: the terminal belongs to the app."""

    def send_error(self, code: int, message: str | None = None, explain: str | None = None) -> None:
        self.close_connection = True
        self._send(self.script.refuse("a request", ["it is not valid HTTP"]))

    def _answer(self) -> None:
        path, _, query = self.path.removeprefix(self.url).partition("?")
        try:
            body = Body.of(self._read(), self.headers.get("Content-Type", ""))
            response = self.script.answer(Request(self.command, plain_path(path), fields(query), body))
        except (ValueError, OSError, RecursionError) as error:
            self.close_connection = True
            response = self.script.refuse(f"{self.command} {path}", [f"body: unreadable ({error})"])
        self._send(response)

    def _read(self) -> bytes:
        if "chunked" not in self.headers.get("Transfer-Encoding", "").lower():
            return self._exactly(int(self.headers.get("Content-Length", 0)), limits.FILE_BYTES)
        data = bytearray()
        while size := int(self.rfile.readline(200).partition(b";")[0], 16):
            data += self._exactly(size, limits.FILE_BYTES - len(data))
            self.rfile.readline(200)
        while self.rfile.readline(65536).strip():
            pass
        return bytes(data)

    def _exactly(self, size: int, room: int) -> bytes:
        if not 0 <= size <= room:
            raise ValueError(f"its length must be from 0 to {limits.FILE_BYTES:,} bytes")
        data = self.rfile.read(size)
        if len(data) < size:
            raise ValueError("it is shorter than its declared length")
        return data

    def _send(self, response: Response) -> None:
        self.send_response_only(response.status)
        for name, value in response.headers:
            if name.lower() not in _DROPPED:
                # A captured redirect must not send the client to the real host.
                local = _ORIGIN.sub(self.url, value) if name.lower() == "location" else value
                self.send_header(name, local.encode().decode("latin-1"))
        body = b"" if response.status in (204, 304) else response.body
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(body)
