"""BlockFactors to bits, and back. Coefficients are grouped by context, and each group is coded as one array."""

from dataclasses import dataclass

import numpy as np

from ..picture import CancellationCheck, ignore_cancellation
from .bitstream import BitReader, BitWriter, Integers
from .factors import BlockFactors, ChannelFactors
from .prediction import CONTEXT_COUNT, NEIGHBOUR_COUNT, PREDICTED_PLANE_COUNT, ContextModel
from .quantisation import MAX_STEP, MIN_STEP
from .tiling import BLOCK_SIZE, count_blocks

SIDE_BITS, COLOUR_BITS, STEP_BITS, RANK_BITS = 32, 2, 32, 7
COLOUR_MODES = ((1, False), (3, False), (3, True))  # the channel count, and whether they are opponent colours


@dataclass(frozen=True)
class BlockHeader:
    height: int
    width: int
    is_opponent: bool
    step: float
    ranks: list[int]


def write_block_factors(factors: BlockFactors, check_cancelled: CancellationCheck = ignore_cancellation) -> bytes:
    """Everything but `factors.alpha`."""
    writer = BitWriter()
    writer.write_number(factors.height, SIDE_BITS)
    writer.write_number(factors.width, SIDE_BITS)
    writer.write_number(COLOUR_MODES.index((len(factors.channels), factors.is_opponent)), COLOUR_BITS)
    writer.write_number(int(np.float32(factors.step).view(np.uint32)), STEP_BITS)
    for rank in factors.ranks:
        writer.write_number(rank, RANK_BITS)
    groups = _group_by_context(factors, check_cancelled)
    writer.write_unsigned(np.array([sum(map(len, parts)) for parts in groups]))
    for parts in groups:
        check_cancelled()
        writer.write_signed(np.concatenate(parts))
    for channel in factors.channels:
        writer.write_signed(channel.vectors)
        writer.write_signed(channel.weights)
    return writer.get_bytes()


def read_block_header(reader: BitReader) -> BlockHeader:
    """Allocates nothing, so that the caller can check the size first. Raises ValueError or IndexError."""
    height, width = reader.read_number(SIDE_BITS), reader.read_number(SIDE_BITS)
    channel_count, is_opponent = COLOUR_MODES[reader.read_number(COLOUR_BITS)]
    step = float(np.uint32(reader.read_number(STEP_BITS)).view(np.float32))
    header = BlockHeader(
        height, width, is_opponent, step, [reader.read_number(RANK_BITS) for _ in range(channel_count)]
    )
    if not (height and width and MIN_STEP <= step <= MAX_STEP and max(header.ranks) <= BLOCK_SIZE):
        raise ValueError(f"a field is out of range in {header}")
    return header


def read_block_factors(reader: BitReader, header: BlockHeader) -> BlockFactors:
    """Read what follows `header`. Raises ValueError."""
    shape = count_blocks(header.height, header.width)
    lengths = reader.read_unsigned(CONTEXT_COUNT).tolist()
    if sum(lengths) != sum(header.ranks) * shape[0] * shape[1]:
        raise ValueError(f"the group lengths {lengths} do not match {header}")
    groups = [reader.read_signed(length, np.int16) for length in lengths]
    channels = []
    for rank in header.ranks:
        vectors = reader.read_signed(rank * BLOCK_SIZE).reshape(rank, BLOCK_SIZE)
        weight_count = min(PREDICTED_PLANE_COUNT, max(0, rank - 1)) * NEIGHBOUR_COUNT
        weights = reader.read_signed(weight_count, np.int8).reshape(-1, NEIGHBOUR_COUNT)
        planes, model = np.empty((rank, *shape), np.int16), ContextModel(shape)
        for plane in planes:
            order, counts = _sort_by_context(model)
            values = np.concatenate([group[:count] for group, count in zip(groups, counts, strict=True)])
            if len(values) != len(order):
                raise ValueError("a context's group ends early")
            groups = [group[count:] for group, count in zip(groups, counts, strict=True)]
            plane.ravel()[order] = values
            model.add_plane(plane)
        channels.append(ChannelFactors(vectors, weights, planes))
    return BlockFactors(header.height, header.width, header.is_opponent, header.step, channels)


def _group_by_context(factors: BlockFactors, check_cancelled: CancellationCheck) -> list[list[Integers]]:
    """For each context, the coefficients that each plane has in it."""
    groups: list[list[Integers]] = [[np.empty(0, np.int16)] for _ in range(CONTEXT_COUNT)]
    for channel in factors.channels:
        model = ContextModel(channel.planes.shape[1:])
        for plane in channel.planes:
            check_cancelled()
            order, counts = _sort_by_context(model)
            for parts, part in zip(groups, np.split(plane.take(order), np.cumsum(counts[:-1])), strict=True):
                parts.append(part)
            model.add_plane(plane)
    return groups


def _sort_by_context(model: ContextModel) -> tuple[Integers, list[int]]:
    """The block indices of the next plane in order of context, and how many each context has."""
    contexts = model.compute_contexts()
    order = np.argsort(contexts, kind="stable")
    starts = np.searchsorted(contexts, np.arange(CONTEXT_COUNT + 1, dtype=np.uint8), sorter=order)
    return order, np.diff(starts).tolist()
