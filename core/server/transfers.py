"""Uploads and downloads. Each is a POST whose body is one line of Request, then any file."""

import asyncio
import io
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress
from functools import partial
from urllib.parse import quote

from starlette import status
from starlette.requests import ClientDisconnect
from starlette.requests import Request as HttpRequest
from starlette.responses import PlainTextResponse, Response

from ..errors import InputError
from ..framework.events import FileUploaded, RecoverableInputError
from ..framework.lesson import File
from ..framework.location import LessonLocation
from ..limits import MAX_BYTES
from ..runtime import Context, Runtime
from ..runtime.jobs import run_async
from ..text import _, use_language
from .client_messages import describe_size_limit
from .frame import describe_error, encode_json
from .handout import build_handout
from .pictures import PICTURE_DOWNLOADS, build_picture_file
from .request import MAX_REQUEST_BYTES, Request, read_request

type _Handler = Callable[[Request, Context, bytes], Awaitable[Response]]
_CHUNK_TIMEOUT_SECONDS = 30


async def serve_upload(runtime: Runtime, http: HttpRequest) -> Response:
    """Store a file. With a FileUploaded event, also check that the lesson can read it.

    The check fills the cache and changes no state. The browser then sends the event through the
    socket, where it applies to the state of that moment.
    """

    async def store_file(request: Request, context: Context, data: bytes) -> Response:
        runtime.sessions.add_upload(context.session, http.path_params["upload_id"], data)
        if isinstance(request.event, FileUploaded):
            with suppress(RecoverableInputError):
                await run_async(partial(_check_upload, request, request.event, context))
        return Response()

    return await _serve(runtime, http, store_file)


async def serve_download(runtime: Runtime, http: HttpRequest) -> Response:
    async def send_file(request: Request, context: Context, picture: bytes) -> Response:
        name = http.path_params["name"]
        file = await run_async(partial(_build_download, request, context, name, picture))
        headers = {
            "X-Filename": quote(file.name, safe="", errors="replace"),
            "Content-Encoding": "identity",  # or Streamlit spends seconds on gzip for a large file
        }
        return Response(file.data, headers=headers, media_type="application/octet-stream")

    return await _serve(runtime, http, send_file)


def _check_upload(request: Request, event: FileUploaded, context: Context) -> None:
    location = LessonLocation.parse(request.lesson, request.params)[0]
    location.handle_event(event, context)


def _build_download(request: Request, context: Context, name: str, picture: bytes) -> File:
    lesson = request.lesson
    location = LessonLocation.parse(lesson, request.params)[0]
    if name == "numbers":
        results = dict(lesson.export_results(location.state, context))
        return File(f"{lesson.path}.json", encode_json(results, indent=True))
    if name == "handout":
        return build_handout(location, context, picture)
    if name in PICTURE_DOWNLOADS:
        return build_picture_file(name, lesson.path, picture, context)
    if name not in lesson.downloads:
        raise InputError(_("This lesson has no such download."))
    return lesson.downloads[name](location.state, context)


async def _serve(runtime: Runtime, http: HttpRequest, handler: _Handler) -> Response:
    length = int(http.headers.get("content-length", 2 * MAX_BYTES))
    if length > MAX_BYTES + MAX_REQUEST_BYTES:
        return PlainTextResponse(describe_size_limit(), status.HTTP_413_CONTENT_TOO_LARGE)
    chunks = _stream_body(http)
    try:
        line, first_chunk = await _read_line(chunks)
        request = read_request(line)
    except ValueError, ClientDisconnect, TimeoutError:
        return Response(status_code=status.HTTP_400_BAD_REQUEST)
    with use_language(request.lang), runtime.cache.activate(), runtime.sessions.connect(request.session) as session:
        try:
            data = await _read_file(runtime, length - len(line) - 1, first_chunk, chunks)
            return await handler(request, Context(runtime, session, base_url=request.base_url), data)
        except ClientDisconnect, TimeoutError:
            return Response(status_code=status.HTTP_400_BAD_REQUEST)
        except Exception as error:
            return PlainTextResponse(describe_error(error), status.HTTP_422_UNPROCESSABLE_CONTENT)


async def _stream_body(http: HttpRequest) -> AsyncIterator[bytes]:
    """The timeout keeps a stalled sender from holding its share of the memory budget."""
    stream = http.stream()
    while chunk := await asyncio.wait_for(anext(stream), _CHUNK_TIMEOUT_SECONDS):
        yield chunk


async def _read_line(chunks: AsyncIterator[bytes]) -> tuple[bytes, bytes]:
    """Return the first line, and the bytes after it that have already arrived."""
    buffer = b""
    while b"\n" not in buffer and len(buffer) <= MAX_REQUEST_BYTES:
        if not (chunk := await anext(chunks, b"")):
            break
        buffer += chunk
    line, _newline, rest = buffer.partition(b"\n")
    return line, rest


async def _read_file(runtime: Runtime, size: int, first_chunk: bytes, chunks: AsyncIterator[bytes]) -> bytes:
    try:
        if size > MAX_BYTES:
            raise InputError(describe_size_limit())
        with runtime.sessions.reserve_bytes(size), io.BytesIO() as file:
            file.write(first_chunk)
            async for chunk in chunks:
                file.write(chunk)
            return file.getvalue()
    except InputError:
        # A browser that is still sending would report a network error in place of the message.
        async for _chunk in chunks:
            pass
        raise
