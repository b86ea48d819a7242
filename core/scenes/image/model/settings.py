"""The parts of a state that determine a result. Both are hashable, and so are parts of cache keys."""

import math
from dataclasses import dataclass
from typing import Literal

from ....maths.image.blocks import BLOCK_SIZE, count_blocks
from ....maths.image.spectrum import Spectrum
from ..state import DEFAULT_RANKS, State
from .source import ImageSource

TYPICAL_BYTES_PER_NUMBER = 0.3  # in a factor file; it only seeds a search


@dataclass(frozen=True)
class SvdOptions:
    method: str
    colour: str
    noise: int = 0
    """The standard deviation of the added noise, in levels."""

    @property
    def pooled(self) -> bool:
        return self.colour == "opponent"

    @property
    def uses_blocks(self) -> bool:
        return self.method == "blocks"

    def get_matrix_shape(self, size: tuple[int, int]) -> tuple[int, int]:
        """The shape of each channel's matrix, for a picture of `size` (height, width)."""
        return (math.prod(count_blocks(*size)), BLOCK_SIZE) if self.uses_blocks else size


@dataclass(frozen=True)
class Target:
    kind: Literal["rank", "energy", "psnr", "bytes"]
    value: float

    @property
    def needs_encoding(self) -> bool:
        """Whether the target is a property of a file, so that only encoding can tell whether it is met."""
        return self.kind in ("psnr", "bytes")

    def select_rank(self, spectrum: Spectrum, matrix_shape: tuple[int, int]) -> int:
        """The rank for this target. If the target `needs_encoding`, it is an estimate."""
        match self.kind:
            case "rank":
                rank = int(self.value)
            case "energy":
                rank = spectrum.rank_for(self.value)
            case "psnr":
                max_error = len(spectrum.sigma) * math.prod(matrix_shape) * 255**2 * 10 ** (-self.value / 10)
                rank = int((spectrum.squared_error > max_error).sum())
            case "bytes":
                rank = int(self.value / (TYPICAL_BYTES_PER_NUMBER * len(spectrum.sigma) * sum(matrix_shape)))
        return max(1, min(rank, spectrum.max_rank))


def resolve_target(state: State) -> Target:
    """Denoise ignores `psnr` and `bytes`, because a file's PSNR would reward keeping the noise."""
    if state.rank is not None:
        return Target("rank", state.rank)
    if state.energy is not None:
        return Target("energy", state.energy)
    if state.psnr is not None and state.view != "denoise":
        return Target("psnr", state.psnr)
    if state.max_bytes is not None and state.view != "denoise":
        return Target("bytes", state.max_bytes)
    return Target("rank", DEFAULT_RANKS[state.method])


def resolve_options(state: State, source: ImageSource) -> SvdOptions:
    colour = state.colour
    if source.screen.channels == 1:
        colour = "rgb"
    elif colour == "rgb" and state.method == "blocks" and resolve_target(state).needs_encoding:
        colour = "opponent"  # the block codec chooses these colours itself
    return SvdOptions(state.method, colour, state.noise if state.view == "denoise" else 0)
