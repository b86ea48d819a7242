"""Choose the smallest rank that retains a target fraction of the energy."""

from functools import cached_property
from itertools import accumulate

import numpy as np

from .....framework.params import Params
from .....maths.practice.approximation import compare_values
from .....maths.practice.seeded_random import IntVector
from .....maths.real import Real
from .....numbers import format_percent
from .....text import N_, _
from ..exercise import AnswerField, Answers, Exercise, GivenMatrix, format_exact
from ..feedback import describe_mismatch


class EnergyExercise(Exercise):
    title = N_("Rank for an energy target")

    @property
    def sigma(self) -> IntVector:
        return self.problem.matrix[0]

    @property
    def target(self) -> Real:
        return Real(self.problem.values[0]) / 100

    @cached_property
    def cumulative_energy(self) -> list[int]:
        """Σσ² at each rank from 0 up."""
        return list(accumulate((s * s for s in self.sigma), initial=0))

    @cached_property
    def energy_fractions(self) -> list[Real]:
        return [Real(energy) / self.cumulative_energy[-1] for energy in self.cumulative_energy]

    @property
    def rank(self) -> int:
        return sum(fraction < self.target for fraction in self.energy_fractions)

    def list_givens(self) -> list[GivenMatrix]:
        return [GivenMatrix("", self.problem.matrix, ["σ"])]

    def export_givens(self) -> dict[str, object]:
        return {"singular_values": self.sigma, "target": float(self.target)}

    def format_question(self) -> str:
        message = _(
            "A matrix has these singular values. Find the smallest rank that keeps at least "
            "{target} of its energy, and the share that this rank keeps."
        )
        return message.format(target=format_percent(self.target))

    def build_field_rows(self) -> list[list[AnswerField]]:
        fraction = format_exact(self.energy_fractions[self.rank])
        return [
            [
                AnswerField("rank", _("Rank"), str(self.rank)),
                AnswerField("share", _("Share kept"), fraction, is_proportion=True),
            ]
        ]

    def get_chosen_rank(self, answers: Answers) -> int | None:
        rank = answers["rank"].values[0] if "rank" in answers else None
        return int(rank) if rank is not None and rank in range(len(self.energy_fractions)) else None

    def check_answer(self, field: AnswerField, answers: Answers) -> str:
        if field.name == "share":
            return self._check_energy_fraction(answers)
        rank = self.get_chosen_rank(answers)
        if rank is None:
            return _("A rank here is a whole number, at most {most}.").format(most=len(self.sigma))
        if rank < self.rank:
            message = _("Rank {rank} keeps only {share}, which is short of the target.")
        else:
            message = _("Rank {rank} keeps {share}, but a smaller rank reaches the target too.")
        return message.format(rank=rank, share=format_percent(self.energy_fractions[rank])) * (rank != self.rank)

    def _check_energy_fraction(self, answers: Answers) -> str:
        answer = answers["share"]
        unsquared_fractions = np.cumsum(self.sigma) / sum(self.sigma)
        if any(compare_values(answer, [fraction]) == "correct" for fraction in self.energy_fractions):
            feedback = _("Another rank keeps that share, and not the one asked for.")
        elif any(compare_values(answer, [fraction]) == "correct" for fraction in unsquared_fractions):
            feedback = _("That is a share of the sum of σ. Energy adds up σ².")
        else:
            feedback = _("No rank keeps that share. Divide the σ² that are kept by the sum of them all.")
        return describe_mismatch(compare_values(answer, [self.energy_fractions[self.rank]]), feedback)

    def locate_lesson(self) -> tuple[str, Params]:
        matrix = ";".join(" ".join(map(str, row)) for row in np.diag(self.sigma))
        return "svd", {"A": matrix, "view": "layers", "k": str(self.rank)}
