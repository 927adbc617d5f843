"""Stand-ins for Stream Load: a front end that redirects, and a back end that gives each documented reply on request."""

import base64
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote

import pyarrow as pa


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_PUT(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        login = base64.b64encode(f"root:{self.server.password}".encode()).decode()
        if self.headers["Authorization"] != f"Basic {login}":
            reply = 401, {}, "Unauthorized"
        else:
            reply = self.server.reply(self.path, self.headers, body)
        if reply is None:
            self.close_connection = True
            return
        status, headers, content = reply
        content = (content if isinstance(content, str) else json.dumps(content)).encode()
        self.send_response(status)
        for name, value in {**headers, "Content-Length": len(content)}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_):
        pass


class _Server(ThreadingHTTPServer):
    def __init__(self, password):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.password, self.port = password, self.server_address[1]
        threading.Thread(target=self.serve_forever, daemon=True).start()


class FrontEnd(_Server):
    def __init__(self, back_end, password):
        super().__init__(password)
        self.back_end = back_end

    def reply(self, path, headers, body):
        assert not body, "a front end may close the connection on one"
        if headers["Expect"] != "100-continue":
            return 200, {}, {"status": "FAILED", "msg": "There is no 100-continue header"}
        return 307, {"Location": f"http://root:{self.password}@127.0.0.1:{self.back_end.port}{path}"}, ""


class BackEnd(_Server):
    """`script` says what becomes of the next requests. The others succeed."""

    def __init__(self, catalog, password):
        super().__init__(password)
        self.catalog, self.script, self.requests, self.finished = catalog, [], [], set()

    def reply(self, path, headers, body):
        label, event = headers["label"], self.script.pop(0) if self.script else "success"
        self.requests.append((label, len(body)))
        is_strict = (headers["strict_mode"], headers["max_filter_ratio"]) == ("true", "0")
        assert (headers["format"], headers["read_json_by_line"], is_strict) == ("json", "true", True)
        if event == "running" or label in self.finished:
            job = "RUNNING" if event == "running" else "FINISHED"
            return 200, {}, {"Status": "Label Already Exists", "ExistingJobStatus": job}
        refusals = {
            "dropped before": None,
            "failure": (200, {}, {"Status": "Fail", "Message": f"no room at root:{self.password}@be", "ErrorURL": "x"}),
            "other shape": (200, {}, {"status": "FAILED", "msg": "No backend load available"}),
            "web page": (502, {}, "<html>Bad Gateway</html>"),
        }
        if event in refusals:
            return refusals[event]

        rows = [json.loads(line) for line in body.split(b"\n")]
        kept = rows[1:] if event == "filtered" else rows
        if event == "truncated":
            kept[0]["c0"] = kept[0]["c0"][:-1]
        if event == "publish timeout":
            threading.Timer(0.5, self.store, [path, kept]).start()
        else:
            self.store(path, kept)
        if event != "dropped, label expired":
            self.finished.add(label)
        status = "Publish Timeout" if event == "publish timeout" else "Success"
        counts = {
            "NumberTotalRows": len(rows),
            "NumberLoadedRows": len(kept),
            "NumberFilteredRows": len(rows) - len(kept),
        }
        return None if event.startswith("dropped") else (200, {}, {"Status": status, "Label": label, **counts})

    def store(self, path, rows):
        schema, table = map(unquote, path.split("/")[2:4])
        with self.catalog.lock:
            self.catalog.database.register("sent", pa.Table.from_pylist(rows))
            self.catalog.database.execute(f'insert into "{schema}"."{table}" by name from sent')
            self.catalog.database.unregister("sent")
