"""Open browser tabs, and the bytes of their uploads, in memory only and under one budget.

An upload is immutable, and is named by a random ID that only its tab knows. It is kept while any
session lists that ID, so a duplicated or reloaded tab cannot alter what another tab shows.
"""

import asyncio
from collections.abc import Callable, Generator, Iterable
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Annotated
from weakref import WeakValueDictionary

from msgspec import Meta, Struct

from ..errors import InputError
from ..text import _
from .jobs import Job

SESSION_TIMEOUT_SECONDS = 30.0
"""How long a session outlives its last connection, so that a reload finds its uploads."""

Token = Annotated[str, Meta(pattern=r"\A[0-9a-f]{32}\Z")]


class Upload(Struct, frozen=True):
    """A reference to uploaded bytes. A subclass may add options for reading them."""

    id: Token
    name: Annotated[str, Meta(max_length=200)]
    """The file's name, or empty for pasted text, which is UTF-8."""
    size: int

    @property
    def display_name(self) -> str:
        return self.name or _("Pasted cells")


class MissingUploadError(InputError):
    """The server has restarted, or the tab's session has expired."""

    def __init__(self, upload: Upload) -> None:
        super().__init__(upload)
        self.upload = upload

    def __str__(self) -> str:
        message = _("“{name}” is no longer in memory: choose it again, or remove the upload.")
        return message.format(name=self.upload.display_name)


@dataclass(eq=False)
class Session:
    upload_ids: frozenset[str] = frozenset()
    connection_count: int = 0
    expiry: asyncio.TimerHandle | None = None
    _jobs: WeakValueDictionary[str, Job] = field(default_factory=WeakValueDictionary)

    def replace_job(self, slot: str, job: Job) -> None:
        if (previous := self._jobs.get(slot, job)) is not job:
            previous.cancel()
        self._jobs[slot] = job


class SessionStore:
    """`read_upload` may be called from any thread; the other methods, from the event loop."""

    def __init__(self, budget_bytes: int, on_release: Callable[[str], None]) -> None:
        self._available_bytes = budget_bytes
        self._on_release = on_release
        self._sessions: dict[str, Session] = {}
        self._uploads: dict[str, bytes] = {}

    @contextmanager
    def connect(self, token: str) -> Generator[Session]:
        session = self._sessions.setdefault(token, Session())
        if session.expiry:
            session.expiry.cancel()
        session.connection_count += 1
        try:
            yield session
        finally:
            session.connection_count -= 1
            if not session.connection_count:
                loop = asyncio.get_running_loop()
                session.expiry = loop.call_later(SESSION_TIMEOUT_SECONDS, self._expire, token)

    @contextmanager
    def reserve_bytes(self, count: int) -> Generator[None]:
        """Hold part of the budget while a file arrives. No other upload is evicted for it."""
        if count > self._available_bytes:
            raise InputError(_("Other uploads fill the app's memory just now: try a smaller file, or wait."))
        self._available_bytes -= count
        try:
            yield
        finally:
            self._available_bytes += count

    def add_upload(self, session: Session, upload_id: str, data: bytes) -> None:
        session.upload_ids |= {upload_id}
        if upload_id not in self._uploads:
            self._uploads[upload_id] = data
            self._available_bytes -= len(data)

    def has_upload(self, upload: Upload) -> bool:
        return upload.id in self._uploads

    def read_upload(self, upload: Upload) -> bytes:
        if (data := self._uploads.get(upload.id)) is None:
            raise MissingUploadError(upload)
        return data

    def retain_uploads(self, session: Session, upload_ids: Iterable[str]) -> None:
        """Set the uploads that `session` uses, and release those that no session uses."""
        previous, session.upload_ids = session.upload_ids, frozenset(upload_ids)
        for upload_id in previous - session.upload_ids:
            if not any(upload_id in other.upload_ids for other in self._sessions.values()):
                self._available_bytes += len(self._uploads.pop(upload_id, b""))
                self._on_release(upload_id)

    def _expire(self, token: str) -> None:
        self.retain_uploads(self._sessions.pop(token), ())
