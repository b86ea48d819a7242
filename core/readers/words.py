"""Tokenisation and stemming of English and Chinese text."""

import re
import unicodedata
from collections.abc import Iterable

_HAN = "\u3400-\u9fff\U00020000-\U0003134f"
_TOKEN = re.compile(rf"([{_HAN}]+)|([^\W_{_HAN}]+(?:'[^\W_{_HAN}]+)*)")
_MAX_WORD_LENGTH = 40

# Published stop word lists also drop words such as "computer", "system" and "home".
_FUNCTION_WORDS = """
a about above after again against all also am an and any are aren't as at be because been before
being below between both but by can can't cannot could couldn't did didn't do does doesn't don't
down during each every few for from had has hasn't have haven't having he her here hers him his
how i i'd i'll i'm i've if in into is isn't it its just me more most my no nor not of off on once
only onto or other our ours out over own same shall she should so some such than that the their
theirs them then there these they they're they've this those through to too under until up upon us
very was wasn't we we'll we're we've were weren't what when where which while who whom whose why
will with won't would you you'll you're you've your yours
的 地 得 了 着 过 吗 呢 吧 啊 是 在 有 和 与 及 或 或者 而 而且 但 但是 因为 所以 如果 就
都 也 还 又 再 才 很 太 更 最 不 没 没有 把 被 让 给 对 从 向 到 为 以 于 之 其 等 用
之间 上 下 里 中 我 你 他 她 它 我们 你们 他们 她们 它们 这 那 这个 那个 这些 那些 这样 一个
一些 个 什么 怎么 会 能 要 可以 已经 這 們 個
"""
STOP_WORDS = frozenset(_FUNCTION_WORDS.split())


def split_words(text: str) -> list[str]:
    """Return the lower-case words of `text` in order, without punctuation or stop words."""
    normalised = unicodedata.normalize("NFKC", text).lower().replace("’", "'").replace("\xad", "")
    words: list[str] = []
    for chinese, other in _TOKEN.findall(normalised):
        words += _segment_chinese(chinese) if chinese else [other.removesuffix("'s")[:_MAX_WORD_LENGTH]]
    return [word for word in words if word not in STOP_WORDS]


def stem_words(words: Iterable[str]) -> dict[str, str]:
    """Map each distinct word, in order of first occurrence, to its term: "cats" to "cat"."""
    import snowballstemmer  # type: ignore[import-untyped]

    stemmer = snowballstemmer.stemmer("english")  # Stateful, so threads cannot share one.
    return {word: stemmer.stemWord(word) for word in dict.fromkeys(words)}


def _segment_chinese(text: str) -> list[str]:
    import rjieba  # Loads a dictionary, which English text does not need.

    return rjieba.cut(text)
