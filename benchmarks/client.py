"""One browser tab's side of the live view's protocol, for load tests."""

import asyncio
import random
import re
import secrets
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from typing import Any

import orjson
from websockets.asyncio.client import ClientConnection, connect

from tests.browser.driver import Server

_TEXT_INTERVAL_SECONDS = 0.1  # MIN_TEXT_INTERVAL_MS of assets/live/view.js, which is the heaviest load


class Client:
    def __init__(self, server: Server, socket: ClientConnection, path: str, params: dict[str, str]) -> None:
        self._next_text_time = 0.0
        self.phase = random.random()
        self._server, self._socket = server, socket
        self._request: dict[str, Any] = {"path": path, "session": secrets.token_hex(16), "params": params}
        self._request["sizes"] = {"plane": (950, 540)}

    @classmethod
    async def connect(cls, server: Server, path: str, **params: str) -> Client:
        url = f"ws://127.0.0.1:{server.port}/live/frames"
        client = cls(server, await connect(url, proxy=None, max_size=None, ping_interval=None), path, params)
        await client.request_frame()
        return client

    async def request_frame(self, event: object = None, moving: bool = False) -> dict[str, Any]:
        if not (stage_only := moving and time.monotonic() < self._next_text_time):
            self._next_text_time = time.monotonic() + _TEXT_INTERVAL_SECONDS
        fields = {"event": event, "moving": moving, "stage_only": stage_only}
        await self._socket.send(orjson.dumps(self._request | fields), text=True)
        encoded = await self._socket.recv(decode=False)
        frame = orjson.loads(encoded[4 : 4 + int.from_bytes(encoded[:4])])
        if frame["error"]:
            raise RuntimeError(frame["error"])
        self._request["params"] = frame["params"]
        cached_keys = self._request.setdefault("cached_keys", {})
        cached_keys.update({command["name"]: command["key"] for command in frame["paintCommands"]})
        if not moving:
            cached_keys.update(dict.fromkeys(re.findall(r'data-layer="(\w+)"', frame["regions"]["stage"]), ""))
        return frame

    async def poll_frames(self, until: asyncio.Task) -> None:
        """Request frames as often as the page asks for them."""
        while not until.done() and (delay := (await self.request_frame())["pollSeconds"]):
            await asyncio.sleep(delay)

    async def upload_file(self, name: str, data: bytes) -> None:
        upload = {"id": secrets.token_hex(16), "name": name, "size": len(data)}
        event = {"type": "FileUploaded", "upload": upload}
        await self._post(f"upload/{upload['id']}", data, event)
        self._request["upload_ids"] = [upload["id"]]
        frame = await self.request_frame(event)
        if (source := frame["attributes"].get("source", name)) != name:
            raise RuntimeError(f"{name} was uploaded, but {source} is shown")

    async def download_file(self, name: str) -> bytes:
        return await self._post(f"download/{name}")

    async def _post(self, route: str, data: bytes = b"", event: object = None) -> bytes:
        def post() -> bytes:
            connection = HTTPConnection("127.0.0.1", self._server.port, timeout=900)
            connection.request("POST", f"/live/{route}", orjson.dumps(self._request | {"event": event}) + b"\n" + data)
            response = connection.getresponse()
            if response.status != 200:
                raise RuntimeError(response.read().decode())
            return response.read()

        # A thread for each request, since thirty wait at once.
        with ThreadPoolExecutor(1) as thread:
            return await asyncio.wrap_future(thread.submit(post))
