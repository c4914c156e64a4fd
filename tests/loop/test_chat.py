"""The generator that speaks the chat completions API, against a server of the test's own."""

import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from tests.loop.support import GOOD, PYTHON, SMOKE

KEY = "plain-words-only"


def says(text, finish="stop", **more):
    choice = {"message": {"role": "assistant", "content": text, **more}, "finish_reason": finish}
    return 200, {"choices": [choice], "usage": {"prompt_tokens": 10, "completion_tokens": 3}}


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server = self.server
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        server.requests.append((self.path, self.headers["Authorization"], body))
        status, reply = server.replies[min(len(server.requests), len(server.replies)) - 1]
        if status == "silent":
            server.released.wait()
        elif status != "hang up":
            self.send_response(status)
            self.send_header("Location", "/elsewhere")
            self.end_headers()
            self.wfile.write(json.dumps(reply).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def server(loop, monkeypatch):
    monkeypatch.setenv("MODEL_KEY", KEY)
    monkeypatch.setattr("workbench.loop.generating.chat.PAUSES", (0, 0, 0))
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.released = [], threading.Event()
        chat = {"base_url": f"http://127.0.0.1:{server.server_port}/v1/", "model": "m", "api_key_env": "MODEL_KEY"}
        server.generator = {"openai": chat}
        loop.configure(generator=server.generator, attempts=1)
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.released.set()
        server.shutdown()


def test_a_cut_answer_is_continued_and_its_tokens_are_counted(loop, server):
    server.replies = [says(f"<think>```\nno\n```</think>```python\n{GOOD[:9]}", "length"), says(f"{GOOD[9:]}```")]
    assert (loop(), loop.outputs) == ((0, [("PASS", 1)]), {"a.py": GOOD})
    (path, authorization, first), (_, _, second) = server.requests
    assert (path, authorization, set(first)) == ("/v1/chat/completions", f"Bearer {KEY}", {"model", "messages"})
    assert "out/a.py from screens/a.yml. This is attempt 1." in first["messages"][0]["content"]
    assert [message["role"] for message in second["messages"]] == ["system", "user", "assistant", "user"]
    summary = loop.last["summary"]
    assert (summary["tokens_in"], summary["tokens_out"], summary["generator_seconds"] > 0) == (20, 6, True)


def test_a_busy_server_is_asked_again(loop, server):
    server.replies = [(429, {}), (503, {}), ("hang up", None), says(GOOD)]
    assert loop() == (0, [("PASS", 1)])


@pytest.mark.parametrize(
    ("reply", "verdict", "requests", "words"),
    [
        ((500, {"error": {"message": "down"}}), "BLOCKED", 4, "down"),
        ((401, {"error": {"message": f"{KEY} is wrong"}}), "BLOCKED", 1, "401"),
        ((302, {}), "BLOCKED", 1, "302"),
        ((200, "<html>"), "BLOCKED", 1, "did not answer as"),
        ((400, {"error": {"message": "too long"}}), "FAIL", 1, "too long"),
        (says(GOOD, tool_calls=[{"id": "1"}]), "FAIL", 1, "contaminated"),
        (says(GOOD, "content_filter"), "FAIL", 1, "content_filter"),
        (says(None), "FAIL", 1, "empty"),
        (says("", "length"), "FAIL", 1, "max_tokens"),
        (says(GOOD, "length"), "FAIL", 9, "still cut off"),
    ],
)
def test_no_whole_answer_means_no_output(loop, server, reply, verdict, requests, words):
    server.replies = [reply]
    assert (loop()[1][0][0], len(server.requests), loop.outputs) == (verdict, requests, {})
    assert words in loop.last["items"][0]["reason"]
    assert KEY not in str(loop.project.snapshot())


def test_a_silent_server_times_out(loop, server):
    server.replies = [("silent", None)]
    assert loop.configure(generator={**server.generator, "timeout_seconds": 1}, attempts=1)()[0] == 1
    assert "timed out" in loop.last["items"][0]["reason"]


def test_without_the_key_nothing_is_sent(loop, server, monkeypatch):
    monkeypatch.delenv("MODEL_KEY")
    assert (loop()[0], server.requests, "MODEL_KEY" in loop.last["items"][0]["reason"]) == (3, [], True)


def test_generated_code_does_not_get_the_key(loop, server):
    server.replies = [says("import os\nassert 'MODEL_KEY' not in os.environ\n")]
    assert loop.configure(SMOKE, generator=server.generator, prepare=[*PYTHON, "-c", "print(1)"])()[0] == 0


@pytest.mark.parametrize("wrong", [{"base_url": "localhost:8080"}, {"api_key_env": "sk-abc"}])
def test_a_wrong_address_or_a_key_in_the_file_is_a_configuration_error(loop, server, wrong):
    loop.configure(generator={"openai": server.generator["openai"] | wrong})
    assert loop.project.cli("loop", "run").code == 2
