"""A vectorised code for arrays of non-negative integers: Rice codes and zero runs, applied recursively.

It needs no probability tables, and comes within about 4% of the entropy of a geometric distribution. Unary numbers
and fixed-width numbers go to separate bit streams, so that either kind is read with one array operation.
"""

from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

type Integers = NDArray[np.signedinteger]

MAX_DEPTH = 12  # of the recursion
MAX_VALUE = 2**30
WINDOW_BITS = 2**20  # unary bits that are unpacked at once
MODE_BITS, SHIFT_BITS, LENGTH_BYTES = 2, 5, 4
GOLDEN_RATIO = (1 + 5**0.5) / 2  # a geometric distribution's best mode changes at a mean of φ, and at P(0) = 1/φ


class Mode(IntEnum):
    UNARY = 0
    SPLIT = 1
    """The low bits at a fixed width, then the high bits as an array."""
    SPARSE = 2
    """The runs of zeros as an array, then the other values less 1 as an array."""


class BitWriter:
    def __init__(self) -> None:
        self._fixed_bits: list[NDArray[np.uint8]] = [np.empty(0, np.uint8)]
        self._unary_bits: list[NDArray[np.uint8]] = [np.empty(0, np.uint8)]

    def write_number(self, value: int, bit_count: int) -> None:
        self._fixed_bits.append(np.array([value >> index & 1 for index in range(bit_count)], np.uint8))

    def write_fixed(self, values: Integers, bit_count: int) -> None:
        """Write bit 0 of every value, then bit 1, and so on."""
        self._fixed_bits.extend((values >> index & 1).astype(np.uint8) for index in range(bit_count))

    def write_signed(self, values: Integers) -> None:
        self.write_unsigned(np.abs(values.ravel()))
        self.write_fixed((values[values != 0] < 0).astype(np.int8), 1)

    def write_unsigned(self, values: Integers, depth: int = 0) -> None:
        """Write a 1-D array of values below `MAX_VALUE`. Its length is not written."""
        if not len(values):
            return
        nonzero_count = int(np.count_nonzero(values))
        if depth < MAX_DEPTH - 1 and (len(values) - nonzero_count) * GOLDEN_RATIO > len(values):
            indices = np.flatnonzero(values != 0)
            self.write_number(Mode.SPARSE, MODE_BITS)
            self.write_number(nonzero_count, len(values).bit_length())
            self.write_unsigned(np.diff(indices, prepend=-1) - 1, depth + 1)
            self.write_unsigned(values[indices] - 1, depth + 1)
        elif depth < MAX_DEPTH and (mean := float(values.mean())) > GOLDEN_RATIO:
            # Outliers inflate the mean, so shift by the median and let the recursion code the tail.
            is_last = depth >= MAX_DEPTH - 2
            typical = mean if is_last else min(mean, 1.44 * float(np.median(values[:: 1 + len(values) // 1000])))
            shift = max(1, int((typical + 0.5) / 1.04).bit_length() - 1)
            self.write_number(Mode.SPLIT, MODE_BITS)
            self.write_number(shift, SHIFT_BITS)
            self.write_fixed(values, shift)
            self.write_unsigned(values >> shift, depth + 1)
        else:
            ends = np.cumsum(values + 1, dtype=np.intp)
            bits = np.zeros(ends[-1], np.uint8)
            bits[ends - 1] = 1
            self.write_number(Mode.UNARY, MODE_BITS)
            self._unary_bits.append(bits)

    def get_bytes(self) -> bytes:
        fixed, unary = (
            np.packbits(np.concatenate(bits), bitorder="little").tobytes()
            for bits in (self._fixed_bits, self._unary_bits)
        )
        return len(fixed).to_bytes(LENGTH_BYTES, "little") + fixed + unary


class BitReader:
    """Raises ValueError at data that no BitWriter writes. Work and memory are proportional to `count`."""

    def __init__(self, data: NDArray[np.uint8]) -> None:
        fixed_length = int.from_bytes(data[:LENGTH_BYTES].tobytes(), "little")
        self._fixed_bytes, self._unary_bytes = np.split(data[LENGTH_BYTES:], [fixed_length])
        self._fixed_position = self._unary_position = 0

    def read_number(self, bit_count: int) -> int:
        return sum(bit << index for index, bit in enumerate(self._read_bits(bit_count).tolist()))

    def read_signed(self, count: int, dtype: type[np.signedinteger] = np.int32) -> Integers:
        magnitudes = self.read_unsigned(count)
        if magnitudes.max(initial=0) > np.iinfo(dtype).max:
            raise ValueError(f"a magnitude exceeds the range of {dtype.__name__}")
        values, indices = magnitudes.astype(dtype), np.flatnonzero(magnitudes != 0)
        values[indices] *= 1 - 2 * self._read_bits(len(indices)).astype(dtype)
        return values

    def read_unsigned(self, count: int, depth: int = 0) -> Integers:
        if not count:
            return np.empty(0, np.int32)
        mode = Mode(self.read_number(MODE_BITS))
        if mode is Mode.UNARY:
            return self._read_unary(count)
        if depth >= MAX_DEPTH:
            raise ValueError(f"the recursion is deeper than {MAX_DEPTH}")
        return self._read_split(count, depth + 1) if mode is Mode.SPLIT else self._read_sparse(count, depth + 1)

    def _read_split(self, count: int, depth: int) -> Integers:
        shift = self.read_number(SHIFT_BITS)
        values = np.zeros(count, np.int32)
        for index in range(shift):
            values |= self._read_bits(count).astype(np.int32) << index
        high_bits = self.read_unsigned(count, depth)
        if int(high_bits.max()) + 1 << shift > MAX_VALUE:
            raise ValueError(f"a value exceeds {MAX_VALUE}")
        values |= high_bits << shift
        return values

    def _read_sparse(self, count: int, depth: int) -> Integers:
        nonzero_count = self.read_number(count.bit_length())
        if 2 * nonzero_count > count:  # the work would otherwise grow exponentially with the depth
            raise ValueError(f"a sparse array of {count} values has {nonzero_count} that are not zero")
        indices = np.cumsum(self.read_unsigned(nonzero_count, depth) + 1, dtype=np.int64) - 1
        if indices.max(initial=0) >= count:
            raise ValueError(f"the zero runs exceed the array's length of {count}")
        values = np.zeros(count, np.int32)
        values[indices] = self.read_unsigned(nonzero_count, depth) + 1
        return values

    def _read_unary(self, count: int) -> Integers:
        values = np.empty(count, np.int32)
        value_count, position = 0, self._unary_position
        while value_count < count:
            bits = _unpack_bits(self._unary_bytes, position, min(WINDOW_BITS, 4096 + 4 * count))
            if not len(bits):
                raise ValueError("the unary bits end early")
            ends = position + 1 + np.flatnonzero(bits.view(bool))[: count - value_count]
            values[value_count : value_count + len(ends)] = np.diff(ends, prepend=self._unary_position) - 1
            self._unary_position = int(ends.max(initial=self._unary_position))
            value_count, position = value_count + len(ends), position + len(bits)
        return values

    def _read_bits(self, count: int) -> NDArray[np.uint8]:
        bits = _unpack_bits(self._fixed_bytes, self._fixed_position, count)
        if len(bits) < count:
            raise ValueError("the fixed-width bits end early")
        self._fixed_position += count
        return bits


def _unpack_bits(data: NDArray[np.uint8], start: int, count: int) -> NDArray[np.uint8]:
    """`count` bits from bit `start`, or fewer at the end of `data`."""
    return np.unpackbits(data[start // 8 : (start + count + 7) // 8], bitorder="little")[start % 8 :][:count]
