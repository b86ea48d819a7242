"""`python -m tests.messages [PATH ...]` prints the entries that the Chinese catalogue lacks."""

import sys
from pathlib import Path

from babel.messages import Catalog, extract, pofile

ROOT = Path(__file__).resolve().parent.parent


def extract_messages(*paths):
    catalogue = Catalog("zh")
    for path in map(Path, paths or (ROOT / "core", ROOT / "pages")):
        for file in sorted(path.rglob("*.py")) if path.is_dir() else [path]:
            for _line, message, *_ in extract.extract_from_file("python", file):
                catalogue.add(message)
    return [message.id for message in catalogue if message.id]


def read_translations():
    """Yield every message of every .po file."""
    for file in sorted((ROOT / "assets/locale/zh").glob("*.po")):
        with file.open("rb") as source:
            yield from (m for m in pofile.read_po(source, "zh", abort_invalid=True) if m.id)


def find_untranslated(*paths):
    translated_ids = {message.id for message in read_translations() if all(list_plural_forms(message.string))}
    return [message for message in extract_messages(*paths) if message not in translated_ids]


def list_plural_forms(text):
    return [text] if isinstance(text, str) else list(text)


if __name__ == "__main__":
    untranslated = Catalog("zh")
    for message in find_untranslated(*sys.argv[1:]):
        untranslated.add(message).flags.clear()
    pofile.write_po(sys.stdout.buffer, untranslated, width=0, omit_header=True)
