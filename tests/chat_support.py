"""A scripted server of OpenAI's chat API, on this computer."""

import json
import select
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread

HANG = object()  # as a reply, or as the last piece of one: waits until the client hangs up


def events(*pieces):
    """As llama.cpp streams a reply."""
    deltas = [{"role": "assistant", "content": None}, *({"content": piece} for piece in pieces)]
    chunks = [{"choices": [{"index": 0, "delta": delta}]} for delta in deltas]
    return "".join(f"data: {json.dumps(chunk)}\n\n" for chunk in (*chunks, {"choices": []}))


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        script = self.server
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        script.asked.append({"path": self.path, "key": self.headers["Authorization"], **body})
        reply = script.replies[min(len(script.asked), len(script.replies)) - 1]
        if isinstance(reply, tuple):
            status, headers, text = reply
        else:
            status, headers = 200, {"Content-Type": "text/event-stream"}
            text = reply[0] if isinstance(reply, list) else "" if reply is HANG else reply
            text = events(*(text[at : at + 7] for at in range(0, len(text), 7)))
            text += "data: [DONE]\n\n" * isinstance(reply, str)
        if reply is not HANG:
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(text.encode())
        hangs = reply is HANG or isinstance(reply, list)
        if hangs and select.select([self.connection], [], [], 60)[0]:
            script.hung_up.set()

    def log_message(self, *_):
        pass


@contextmanager
def chat_server(*replies):
    """A reply is a text, [text, HANG], HANG, or (status, headers, body). The last one repeats."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.replies, server.asked, server.hung_up = replies, [], Event()
        server.address = f"http://127.0.0.1:{server.server_port}"
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
