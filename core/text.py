"""Translation through gettext, in the language of the current request."""

import gettext
import io
from collections.abc import Generator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache

from .paths import ASSETS

LANGUAGES = {"en": "English", "zh": "中文"}

_language: ContextVar[str] = ContextVar("language", default="en")


def _(message: str) -> str:
    """Translate now. Fill placeholders afterwards: `_("Rank {k}").format(k=3)`."""
    return _load_translations(_language.get()).gettext(message) if message else ""


def ngettext(singular: str, plural: str, count: int) -> str:
    return _load_translations(_language.get()).ngettext(singular, plural, count)


def N_(message: str) -> str:
    """Mark a constant for extraction; `_` translates it when it is displayed."""
    return message


def get_language() -> str:
    return _language.get()


@contextmanager
def use_language(code: str) -> Generator[None]:
    """Select one of LANGUAGES within this block, for the current thread or task only."""
    token = _language.set(code if code in LANGUAGES else "en")
    try:
        yield
    finally:
        _language.reset(token)


@cache
def _load_translations(code: str) -> gettext.NullTranslations:
    if code == "en":
        return gettext.NullTranslations()
    from babel.messages import mofile, pofile

    # Compiling in memory avoids stale .mo files.
    sources = sorted((ASSETS / "locale" / code).glob("*.po"))
    merged = b"\n".join(source.read_bytes() for source in sources)
    catalogue = pofile.read_po(io.BytesIO(merged), code, charset="utf-8")
    compiled = io.BytesIO()
    mofile.write_mo(compiled, catalogue)
    return gettext.GNUTranslations(io.BytesIO(compiled.getvalue()))
