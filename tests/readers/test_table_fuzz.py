"""Every reader of a table or a text gives a result or an InputError, without a warning."""

import random
from contextlib import suppress

import numpy as np
import pytest

from core.errors import InputError
from core.readers.documents import read_counts, read_documents
from core.readers.ratings.tabular import read_ratings
from core.readers.ratings.text import read_grid, serialise_grid
from core.readers.table import ReadOptions, read_table, select
from tests.sampling import scale_example_count

pytestmark = pytest.mark.filterwarnings("error")

NAMES = ["", "user", "item", "rating", "id", "Art", "month", "2020", "1A"]
EDGE_CASES = ["", "0", "-999", "1.7e308", "-1e308", "1e-320", "#DIV/0!", "12A", "1.5#", "<1", "5 kg", "1,234", '"']
EDGE_CASES += ["Total", "Ann", "ann", "?", "²", "矩阵", "\u0301", "\0", "2024-01-02"]


def generate_text(rng):
    width, cells = rng.randint(1, 4), [*"12345", "2.5"] * 2 + rng.sample(EDGE_CASES, 5)
    rows = [rng.choices(NAMES, k=width), *(rng.choices(cells, k=width) for _ in range(rng.randint(1, 12)))]
    return "\n".join(map(rng.choice(",;\t ").join, rows[rng.randrange(2) :]))


def check_table_readers(table):
    with suppress(InputError):
        assert np.isfinite(select(table, fill=True).matrix).all()
    with suppress(InputError):
        assert read_counts(table).counts.min() >= 0
    for layout in (None, "list", "grid"):
        with suppress(InputError):
            dataset = read_ratings(table, layout)
            assert dataset.scale[0] <= dataset.ratings.values.min() <= dataset.ratings.values.max() <= dataset.scale[1]


@pytest.mark.parametrize("seed", range(scale_example_count(10)))
def test_a_random_table_is_read_or_refused(seed):
    rng = random.Random(seed)
    for _ in range(6):
        with suppress(InputError):
            check_table_readers(read_table(generate_text(rng).encode(), ReadOptions(transpose=rng.random() < 0.2)))


@pytest.mark.parametrize("cells", ["1.7e308|1.7e308|1.7e308|1.7e308", "1e308|12A|3|4", "-1e308|1|2|9999"])
def test_the_largest_floats_cause_no_overflow(cells):
    rows = (f"{cell},{n + 1},{5 - n},2" for n, cell in enumerate(cells.split("|")))
    check_table_readers(read_table("\n".join(["w,x,y,z", *rows]).encode()))


def test_random_text_is_read_or_refused():
    rng = random.Random(0)
    for _ in range(scale_example_count(200)):
        text = generate_text(rng)
        with suppress(InputError):
            corpus = read_documents(text)
            assert np.array_equal(corpus.count_terms(corpus.documents[0])[0], corpus.counts[:, 0])
        with suppress(InputError):
            grid = read_grid(text)
            assert np.array_equal(read_grid(serialise_grid(grid)), grid, equal_nan=True)
