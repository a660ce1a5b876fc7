"""A small client of the language server, for the project in the current folder."""
import json
import subprocess
from pathlib import Path


def uri(name):
    return Path(name).absolute().as_uri()


class Client:
    def __init__(self, *options, starts=True):
        self.server = subprocess.Popen(["cl-lint", "--lsp", *options], stdin=subprocess.PIPE,
                                       stdout=subprocess.PIPE, cwd="/")
        self.version = self.last_id = 0
        if starts:
            self.start()

    def start(self):
        assert "result" in self.ask("initialize", rootUri=uri("."), capabilities={})

    def write(self, data):
        self.server.stdin.write(data)
        self.server.stdin.flush()

    def send(self, body):
        self.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))

    def read(self):
        length = int(self.server.stdout.readline().split(b":")[1])
        self.server.stdout.readline()
        return json.loads(self.server.stdout.read(length))

    def until(self, is_wanted):
        return next(filter(is_wanted, iter(self.read, None)))

    def tell(self, method, **params):
        self.send(json.dumps({"jsonrpc": "2.0", "method": method, "params": params}).encode())

    def ask(self, method, **params):
        self.last_id += 1
        self.send(json.dumps({"jsonrpc": "2.0", "id": self.last_id, "method": method,
                              "params": params}).encode())
        return self.until(lambda message: message.get("id") == self.last_id)

    def open(self, name, text=None):
        self.version += 1
        self.tell("textDocument/didOpen", textDocument={
            "uri": uri(name), "languageId": "c", "version": self.version,
            "text": Path(name).read_text() if text is None else text})

    def change(self, name, text):
        self.version += 1
        self.tell("textDocument/didChange", contentChanges=[{"text": text}],
                  textDocument={"uri": uri(name), "version": self.version})

    def problems(self, name):
        """Those of the first results that reflect all that was sent."""
        # The reply to a request comes after all that the server has published before it.
        self.ask("nothing")
        return self.until(lambda message: message.get("params", {}).get("uri") == uri(name)
                          )["params"]["diagnostics"]

    def checks(self, name):
        return [each.get("code") for each in self.problems(name)]

    def stop(self):
        assert self.ask("shutdown")["result"] is None
        self.tell("exit")
        assert self.server.wait() == 0
