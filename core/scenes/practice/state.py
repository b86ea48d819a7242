"""The URL parameters of /practice."""

from collections.abc import Mapping
from dataclasses import dataclass

import orjson

from ...errors import InputError
from ...framework import codecs
from ...framework.params import Codec, param
from ...maths.practice.problems import GENERATORS, ROUND_COUNT
from ...readers.answer import MAX_ANSWER_LENGTH
from ...text import _

MAX_SEED = 999_999
MAX_ANSWERS = 100


def _read_answers(text: str) -> dict[str, str]:
    try:
        answers = orjson.loads(text)
    except orjson.JSONDecodeError:
        answers = None
    if not (
        isinstance(answers, dict)
        and len(answers) <= MAX_ANSWERS
        and all(isinstance(part, str) and len(part) <= MAX_ANSWER_LENGTH for pair in answers.items() for part in pair)
    ):
        raise InputError(_("The answers in it are damaged: copy the whole link again."))
    return answers


_ANSWERS = Codec[Mapping[str, str]](_read_answers, lambda answers: orjson.dumps(answers).decode())


@dataclass(frozen=True)
class State:
    seed: int = param("seed", codecs.create_integer_codec(0, MAX_SEED), "1")
    topic: str = param("topic", codecs.create_choice_codec("mixed", *GENERATORS), "mixed")
    count: int = param("count", codecs.create_integer_codec(1, ROUND_COUNT), "6")
    requested_number: int = param("n", codecs.create_integer_codec(1, ROUND_COUNT), "1")
    show_solution: bool = param("solution", codecs.BOOLEAN, "false")
    answers: Mapping[str, str] = param("answers", _ANSWERS, "{}")
    """The typed text, by a key such as "7.svd.1.sigma2" (seed, topic, round, field), the newest last."""

    @property
    def exercise_number(self) -> int:
        """The current exercise, counted from 1."""
        return min(self.requested_number, self.count)

    @property
    def set_params(self) -> dict[str, str]:
        """The parameters that identify the set, including those at their defaults."""
        return {"seed": str(self.seed), "topic": self.topic, "count": str(self.count)}
