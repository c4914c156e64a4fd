"""An editor, as far as the language server can tell."""

import json
import queue
import subprocess
import sys
import threading

from tests.driving import PATIENCE


class Editor:
    def __init__(self, root, *arguments, capabilities=None):
        self.root = root
        command = [sys.executable, "-m", "workbench", "lsp", *arguments]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.inbox, self.number, self.diagnostics = queue.SimpleQueue(), 0, {}
        threading.Thread(target=self._read, daemon=True).start()
        self.request("initialize", processId=None, rootUri=root.as_uri(), capabilities=capabilities or {})
        self.notify("initialized")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        with self.process:
            self.process.kill()

    def _read(self):
        while header := self.process.stdout.readline():
            while self.process.stdout.readline().strip():
                pass
            self.inbox.put(json.loads(self.process.stdout.read(int(header.split(b":")[1]))))

    def _send(self, method, params, **more):
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params or None, **more}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def _receive(self):
        message = self.inbox.get(timeout=PATIENCE)
        if message.get("method") == "textDocument/publishDiagnostics":
            self.diagnostics[message["params"]["uri"]] = message["params"]
        return message

    def notify(self, method, **params):
        self._send(method, params or {"unused": None})

    def request(self, method, **params):
        self.number += 1
        self._send(method, params, id=self.number)
        while (message := self._receive()).get("id") != self.number:
            pass
        return message["result"]

    def document(self, name):
        return {"uri": (self.root / name).as_uri()}

    def open(self, name, text=None):
        text = (self.root / name).read_text("utf-8") if text is None else text
        self.notify(
            "textDocument/didOpen", textDocument={**self.document(name), "languageId": "", "version": 0, "text": text}
        )
        return self.marks(name)

    def type(self, name, text):
        """Replace the text without saving, and return the diagnostics of that version."""
        self.number += 1
        document = {**self.document(name), "version": self.number}
        self.notify("textDocument/didChange", textDocument=document, contentChanges=[{"text": text}])
        while self.diagnostics[document["uri"]].get("version") != document["version"]:
            self._receive()
        return self.marks(name)

    def marks(self, name, until=lambda diagnostics: True):
        uri = self.document(name)["uri"]
        while uri not in self.diagnostics or not until(self.diagnostics[uri]["diagnostics"]):
            self._receive()
        return self.diagnostics[uri]["diagnostics"]

    def fixes(self, name, diagnostic):
        context = {"diagnostics": [diagnostic]}
        return self.request(
            "textDocument/codeAction", textDocument=self.document(name), range=diagnostic["range"], context=context
        )
