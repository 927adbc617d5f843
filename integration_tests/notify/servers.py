"""A web server and a mail server on loopback, which keep what they are sent."""

import email
import email.policy
import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from socketserver import StreamRequestHandler, TCPServer

SECRET = "s3cr3t"


class Web(BaseHTTPRequestHandler):
    def do_POST(self):
        sent = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        name = self.path.split("/")[1]
        if name not in self.server.down:
            self.server.received.append((name, sent["title"], sent["message"].splitlines(), sent["type"]))
        self.send_response(503 if name in self.server.down else 200)
        self.send_header("Content-Length", "0")
        self.end_headers()

    def log_message(self, *_):
        pass


class Mail(StreamRequestHandler):
    def handle(self):
        self.wfile.write(b"220 ready\r\n")
        for line in self.rfile:
            verb = line[:4].upper()
            if verb == b"DATA":
                self.wfile.write(b"354 go on\r\n")
                self.keep(b"".join(iter(self.rfile.readline, b".\r\n")))
            self.wfile.write(b"221 bye\r\n" if verb == b"QUIT" else b"250 ok\r\n")

    def keep(self, data):
        sent = email.message_from_bytes(data, policy=email.policy.default)
        self.server.received.append((sent["To"], sent["Subject"], sent.get_content().splitlines()))


class Servers:
    def __init__(self, web, mail):
        self.web, self.mail = web, mail

    def hook(self, name):
        return f"json://127.0.0.1:{self.web.server_address[1]}/{name}/{SECRET}?method=post"

    def mailbox(self, name):
        port = self.mail.server_address[1]
        return f"mailto://127.0.0.1:{port}?from={SECRET}@winnow.test&to={name}@winnow.test"

    def taken(self):
        """All that came since the last call."""
        received = self.web.received + self.mail.received
        self.web.received, self.mail.received = [], []
        return received


@contextmanager
def serving(kind, handler):
    with kind(("127.0.0.1", 0), handler) as server:
        server.received, server.down = [], set()
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


@contextmanager
def servers():
    with serving(HTTPServer, Web) as web, serving(TCPServer, Mail) as mail:
        yield Servers(web, mail)
