"""A blocking LSP client for tests and benchmarks, and marked-up sources."""

import json
import queue
import re
import subprocess
import threading
from pathlib import Path

CURSOR = "‸"
KINDS = {"valueSet": list(range(1, 27))}
CAPABILITIES = {
    "textDocument": {
        "publishDiagnostics": {"relatedInformation": True, "versionSupport": True},
        "documentSymbol": {"hierarchicalDocumentSymbolSupport": True, "symbolKind": KINDS},
        "hover": {"contentFormat": ["markdown"]},
        "completion": {"completionItem": {"documentationFormat": ["markdown"]}, "completionItemKind": KINDS},
        "codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix", "refactor"]}}},
        "rename": {"prepareSupport": True},
        "signatureHelp": {"signatureInformation": {"parameterInformation": {"labelOffsetSupport": True}}},
    }
}


class RequestError(Exception):
    def __init__(self, error):
        super().__init__(error["message"])
        self.code = error["code"]


def position(text, index):
    """The LSP position, in UTF-16, of an index into `text`."""
    lines = re.split("\r\n|\r|\n", text[:index])
    return {"line": len(lines) - 1, "character": len(lines[-1].encode("utf-16-le")) // 2}


def index_of(text, place):
    starts = [0] + [match.end() for match in re.finditer("\r\n|\r|\n", text)]
    start = starts[place["line"]]
    units = text[start:start + place["character"]].encode("utf-16-le")[:2 * place["character"]]
    return start + len(units.decode("utf-16-le"))


def text_of(text, span):
    return text[index_of(text, span["start"]):index_of(text, span["end"])]


def apply_edits(text, edits):
    spans = [(index_of(text, e["range"]["start"]), index_of(text, e["range"]["end"]), n) for n, e in enumerate(edits)]
    for start, end, n in sorted(spans, reverse=True):
        text = text[:start] + edits[n]["newText"] + text[end:]
    return text


def children_of(pid):
    return [int(child) for each in Path(f"/proc/{pid}/task").glob("*/children") for child in each.read_text().split()]


def read(path):
    """A file's text, line ends and all."""
    return Path(path).read_bytes().decode()


def cursors(marked):
    """The text without its ‸ marks, and the position of each."""
    parts = marked.split(CURSOR)
    text = "".join(parts)
    return text, [position(text, len("".join(parts[:n]))) for n in range(1, len(parts))]


class Client:
    def __init__(self, *arguments, program="mlir-llvm-lsp", capabilities=CAPABILITIES, options=None, initialize=True,
                 root=None):
        self.process = subprocess.Popen(
            [program, *arguments], stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE
        )
        self.inbox = queue.SimpleQueue()
        self.unclaimed = []
        self.last_id = 0
        threading.Thread(target=self._read, daemon=True).start()
        if initialize:
            result = self.request("initialize", {"capabilities": capabilities, "initializationOptions": options,
                                                 "rootUri": root and root.as_uri()})
            self.capabilities = result["capabilities"]
            self.notify("initialized", {})

    def __enter__(self):
        return self

    def __exit__(self, failure, *_):
        if failure or self.process.poll() is not None:
            self.process.kill()
            return
        self.request("shutdown", None)
        self.notify("exit", None)
        assert self.process.wait(60) == 0

    def send_bytes(self, *bodies):
        for body in bodies:
            self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def send_all(self, *messages):
        self.send_bytes(*(json.dumps({"jsonrpc": "2.0", **each}, ensure_ascii=False).encode() for each in messages))

    def send(self, **message):
        self.send_all(message)

    def notify(self, method, params):
        self.send(method=method, params=params)

    def start(self, method, params):
        """Sends a request and gives its id, for `result`."""
        self.last_id += 1
        self.send(id=self.last_id, method=method, params=params)
        return self.last_id

    def result(self, request_id):
        reply = self.wait(lambda m: "method" not in m and m["id"] == request_id)
        if "error" in reply:
            raise RequestError(reply["error"])
        return reply["result"]

    def request(self, method, params):
        return self.result(self.start(method, params))

    def wait(self, accept):
        """Takes the first message, past or to come, that `accept` likes."""
        for n, message in enumerate(self.unclaimed):
            if accept(message):
                return self.unclaimed.pop(n)
        while True:
            message = self.inbox.get(timeout=180)
            assert message is not None, "the server is gone"
            if accept(message):
                return message
            self.unclaimed.append(message)

    def open(self, text, uri="file:///test.mlir"):
        return Document(self, uri, text)

    def workers(self):
        return children_of(self.process.pid)

    def descendants(self):
        found = self.workers()
        for pid in found:
            found += children_of(pid)
        return found

    def _read(self):
        length = 0
        for header in self.process.stdout:
            if header.lower().startswith(b"content-length:"):
                length = int(header.split(b":")[1])
            elif not header.strip():
                self.inbox.put(json.loads(self.process.stdout.read(length)))
        self.inbox.put(None)


class Document:
    def __init__(self, client, uri, text):
        self.client, self.uri, self.text, self.version = client, uri, text, 1
        item = {"uri": uri, "languageId": "mlir", "version": 1, "text": text}
        client.notify("textDocument/didOpen", {"textDocument": item})

    def ask(self, method, **params):
        return self.client.request(method, {"textDocument": {"uri": self.uri}, **params})

    def change(self, change):
        self.version += 1
        document = {"uri": self.uri, "version": self.version}
        self.client.notify("textDocument/didChange", {"textDocument": document, "contentChanges": [change]})

    def edit(self, start, end, typed):
        span = {"start": position(self.text, start), "end": position(self.text, end)}
        self.text = self.text[:start] + typed + self.text[end:]
        self.change({"range": span, "text": typed})

    def replace(self, old, new):
        start = self.text.index(old)
        self.edit(start, start + len(old), new)

    def at(self, needle):
        return position(self.text, self.text.index(needle))

    def diagnostics(self):
        return self.ask("textDocument/diagnostic")["items"]

    def codes(self):
        return [d["code"] for d in self.diagnostics()]

    def published(self, accept=lambda _: True):
        """Waits for pushed diagnostics of the current version."""
        def is_ours(message):
            params = message.get("params", {})
            return (message.get("method") == "textDocument/publishDiagnostics" and params["uri"] == self.uri
                    and params.get("version") == self.version and accept(params["diagnostics"]))
        return self.client.wait(is_ours)["params"]["diagnostics"]

    def close(self):
        self.client.notify("textDocument/didClose", {"textDocument": {"uri": self.uri}})
