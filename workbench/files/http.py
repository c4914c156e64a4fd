"""Sends one request to a server that the user named."""

import threading
from collections.abc import Mapping
from concurrent.futures import Future, wait
from http.client import HTTPException
from time import monotonic
from typing import NamedTuple
from urllib.error import HTTPError, URLError
from urllib.parse import urlsplit
from urllib.request import HTTPRedirectHandler, ProxyHandler, Request, build_opener

_POLL_SECONDS = 0.05
_LOOPBACK = ("localhost", "127.0.0.1", "::1")


class HttpReply(NamedTuple):
    status: int
    retry_after: str
    body: bytes


class Unreachable(OSError):
    """No connection could be made."""


class _NoRedirects(HTTPRedirectHandler):
    """A redirect would carry the request's key to another address."""

    def redirect_request(self, *_: object, **__: object) -> None:
        return None


def post(
    url: str, body: bytes, headers: Mapping[str, str], *, timeout: float, most: int, cancel: threading.Event
) -> HttpReply:
    """The reply, with at most `most` bytes of its body.

    Raises `Unreachable`, `ConnectionError` if the reply breaks off, and `TimeoutError` when time is up or on `cancel`.
    """
    reply: Future[HttpReply] = Future()

    def send() -> None:
        try:
            reply.set_result(_exchange(Request(url, body, dict(headers)), timeout, most))
        except Exception as error:
            reply.set_exception(error)

    # A socket's own timeout starts again with every byte, and nothing else can interrupt it.
    threading.Thread(target=send, daemon=True).start()
    deadline = monotonic() + timeout
    while not wait([reply], _POLL_SECONDS).done:
        if cancel.is_set() or monotonic() >= deadline:
            raise TimeoutError
    return reply.result()


def _exchange(request: Request, timeout: float, most: int) -> HttpReply:
    proxies = ProxyHandler({} if urlsplit(request.full_url).hostname in _LOOPBACK else None)
    try:
        try:
            response = build_opener(proxies, _NoRedirects).open(request, timeout=timeout)
        except HTTPError as refusal:
            response = refusal
        with response:
            return HttpReply(response.status, response.headers.get("Retry-After", ""), response.read(most))
    except URLError as error:
        raise Unreachable(str(error.reason)) from None
    except HTTPException as error:
        raise ConnectionError(repr(error)) from None
