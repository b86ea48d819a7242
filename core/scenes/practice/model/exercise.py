"""The interface of an exercise, and the fields that take its answers."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from typing import ClassVar

import numpy as np

from ....framework import codecs
from ....framework.params import Params
from ....maths.floats import Array
from ....maths.practice.approximation import Approximation
from ....maths.practice.problems import Problem
from ....maths.practice.seeded_random import IntRows
from ....maths.real import Real
from ....maths.surds import find_short_fraction
from ....numbers import format_number
from ....readers.answer import read_answer, read_proportion

type Answers = Mapping[str, Approximation]
"""By `AnswerField.key`. Empty fields are omitted."""


@dataclass(frozen=True)
class AnswerField:
    name: str
    label: str
    expected: str
    """One correct answer, as a student might type it."""
    _: KW_ONLY
    number: int = 0
    """Counts from 1 among the fields of one name. 0 if the name is unique."""
    size: int = 1
    is_proportion: bool = False
    options: Mapping[str, str] = field(default_factory=dict)
    """The labels of a menu, by value. The parsed answer is the index of the chosen option."""

    @property
    def key(self) -> str:
        return format_key(self.name, self.number)

    @property
    def expected_label(self) -> str:
        return self.options.get(self.expected, self.expected)

    def parse_text(self, text: str) -> Approximation:
        if self.options:
            choice = codecs.create_choice_codec(*self.options).read(text)
            return Approximation.from_exact([[*self.options].index(choice)])
        return read_proportion(text) if self.is_proportion else read_answer(text, self.size)


@dataclass(frozen=True)
class GivenMatrix:
    name: str
    rows: IntRows
    row_names: Sequence[str] = ()
    """If empty, the rows are shown as a bracketed matrix."""


@dataclass(frozen=True)
class Exercise(ABC):
    problem: Problem
    topic: str
    key_prefix: str
    """Precedes a field's key in `State.answers`, so that an answer stays with its exercise in any set."""
    title: ClassVar[str]

    @cached_property
    def array(self) -> Array:
        return np.array(self.problem.matrix, dtype=float)

    @property
    def matrix_text(self) -> str:
        """The matrix as a URL parameter."""
        return ";".join(" ".join(map(str, row)) for row in self.problem.matrix)

    def list_givens(self) -> list[GivenMatrix]:
        return [GivenMatrix("A", self.problem.matrix)]

    def export_givens(self) -> dict[str, object]:
        return {"A": self.problem.matrix}

    def list_graded_fields(self) -> dict[str, AnswerField]:
        return {field.key: field for row in self.build_field_rows() for field in row}

    def list_input_fields(self) -> dict[str, AnswerField]:
        """The graded fields, and any ungraded value that the student may set."""
        return self.list_graded_fields()

    @abstractmethod
    def format_question(self) -> str: ...

    @abstractmethod
    def build_field_rows(self) -> list[list[AnswerField]]: ...

    @abstractmethod
    def check_answer(self, field: AnswerField, answers: Answers) -> str:
        """Return feedback that does not reveal the correct answer, or "" if the answer is correct."""

    @abstractmethod
    def locate_lesson(self) -> tuple[str, Params]:
        """Return the path and URL parameters of a lesson that shows this problem."""


def format_key(name: str, number: int) -> str:
    """Return a field's key, such as "v2". Links and exported results contain these keys."""
    return f"{name}{number or ''}"


def format_exact(number: Real) -> str:
    """Return a fraction, or else the square root of an integer, as a student would type it."""
    fraction = find_short_fraction(number)
    return f"√{format_number(number * number)}" if fraction is None else str(fraction).replace("-", "−")


def format_exact_vector(entries: Iterable[Real]) -> str:
    return "(" + ", ".join(map(format_exact, entries)) + ")"
