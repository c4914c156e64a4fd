"""Which captured exchange answers a request, and what went wrong so far."""

import json
from collections.abc import Sequence
from threading import Lock

from workbench.loop.replay.exchange import Exchange, Request, Response, Strictness, differences


class Script:
    def __init__(self, exchanges: Sequence[Exchange], strictness: Strictness) -> None:
        self._strictness = strictness
        self._exchanges = list(exchanges)
        self._served: set[int] = set()
        self._missed: set[int] = set()
        self._refusals: list[str] = []
        self._lock = Lock()

    def answer(self, sent: Request) -> Response:
        """Like exchanges answer in captured order, those with equal values first. The last one may repeat."""
        captured = [exchange.request for exchange in self._exchanges]
        found = [differences(request, sent, self._strictness) for request in captured]
        with self._lock:
            if fitting := [at for at, lines in enumerate(found) if not lines]:
                fresh = [at for at in fitting if at not in self._served]
                equal = [at for at in fitting if captured[at] == sent]
                # A repeat of one request must not stand in for another that differs in its values.
                pool = equal or fitting
                at = next((at for at in pool if at in fresh), pool[-1])
                if self._strictness.once and at in self._served:
                    return self.refuse(str(sent), ["it was requested more often than it was captured"])
                self._served.add(at)
                return self._exchanges[at].response
            at = min(
                range(len(captured)),
                key=lambda at: (
                    captured[at].path != sent.path,
                    captured[at].method != sent.method,
                    at in self._served,
                    len(found[at]),
                ),
            )
            if captured[at].path == sent.path:
                self._missed.add(at)
            return self.refuse(str(sent), found[at])

    def refuse(self, what: str, lines: list[str]) -> Response:
        self._refusals.append(f"{what} breaks the capture: {'; '.join(lines)}")
        body = json.dumps({"error": f"{what} breaks the capture", "differences": lines})
        return Response(400, (("Content-Type", "application/json"),), body.encode())

    def problems(self) -> list[str]:
        with self._lock:
            found = list(dict.fromkeys(self._refusals))
            if not found and not self._served:
                found.append("the client made no request at all")
            for at, exchange in enumerate(self._exchanges):
                if at not in self._served and at not in self._missed:
                    found.append(f"{exchange.request} was captured (exchange {at + 1}) but never requested")
            return found
