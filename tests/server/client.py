"""Requests frames as the browser does, without a browser."""

import json
from html.parser import HTMLParser

from core.runtime import Context, Runtime
from core.runtime.jobs import run_blocking
from core.server.frame import render_frame
from core.server.request import read_request

TOKEN = "0" * 32
SHARED_RUNTIME = Runtime()
"""Caches the samples across tests that do not pass a runtime of their own."""


class Page(HTMLParser):
    """One frame: its JSON as `frame`, its `elements` as (tag, attributes), and its `text`."""

    def __init__(self, path, params=None, runtime=SHARED_RUNTIME, **fields):
        super().__init__()
        request = read_request(json.dumps({"path": path, "session": TOKEN, "params": params or {}, **fields}))
        context = Context(runtime, moving=request.moving)
        encoded = run_blocking(lambda: render_frame(request, context).encode())
        self.frame = json.loads(encoded[4 : 4 + int.from_bytes(encoded[:4])])
        self.params, self.error = self.frame["params"], self.frame["error"]
        self.elements, self.text = [], ""
        self.feed("".join(self.frame["regions"].values()))

    def handle_starttag(self, tag, attributes):
        self.elements.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data + "\n"

    def find_with_attribute(self, attribute):
        return [attributes for _tag, attributes in self.elements if attribute in attributes]
