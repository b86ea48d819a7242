from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from string import Formatter

from core.text import _, use_language
from tests import messages


def parse_placeholders(text):
    return {(name, spec) for _text, name, spec, _conversion in Formatter().parse(text) if name}


def test_every_message_has_a_translation():
    assert messages.find_untranslated() == []


def test_every_translation_is_used_and_unique():
    used, translation_counts = set(messages.extract_messages()), Counter(m.id for m in messages.read_translations())
    assert [message for message, count in translation_counts.items() if count > 1 or message not in used] == []


def test_translations_keep_their_placeholders():
    mismatched = [
        message.id
        for message in messages.read_translations()
        if parse_placeholders(messages.list_plural_forms(message.id)[-1])
        != parse_placeholders(messages.list_plural_forms(message.string)[0])
    ]
    assert mismatched == []


def test_language_is_isolated_between_threads():
    with ThreadPoolExecutor(1) as executor, use_language("zh"):
        assert (_("Reset"), executor.submit(_, "Reset").result()) == ("重置", "Reset")
