"""Version 2 of the factor file: the SVD of blocks."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from ...maths.image.blocks.bitstream import BitReader
from ...maths.image.blocks.entropy import read_block_factors, read_block_header, write_block_factors
from ...maths.image.blocks.factors import BlockFactors
from ...maths.image.picture import CancellationCheck, ignore_cancellation
from ..image_limits import check_pixel_count
from .archive import open_archive, read_alpha, read_array, write_archive

VERSION = 2


def write_block_file(factors: BlockFactors, check_cancelled: CancellationCheck = ignore_cancellation) -> bytes:
    arrays: dict[str, NDArray] = {
        "version": np.array(VERSION, np.int32),
        "blocks": np.frombuffer(write_block_factors(factors, check_cancelled), np.uint8),
    }
    if factors.alpha is not None:
        arrays["alpha"] = factors.alpha
    return write_archive(arrays, check_cancelled, stored_name="blocks")


def read_block_file(data: bytes) -> BlockFactors:
    """Raises InputError."""
    with open_archive(data) as archive:
        # `blocks` is stored, so one that is longer than the file is refused before it is inflated.
        reader = BitReader(read_array(archive, "blocks", np.uint8, (len(data),), allow_smaller=True))
        header = read_block_header(reader)
        check_pixel_count(header.width, header.height)
        return replace(read_block_factors(reader, header), alpha=read_alpha(archive, header.height, header.width))
