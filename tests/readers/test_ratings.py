import numpy as np
import pytest

from core.errors import InputError
from core.readers.ratings.tabular import read_ratings
from core.readers.ratings.text import read_grid, read_scale, serialise_grid
from core.readers.table import Override, ReadOptions, read_table

GRID = "2 ? 4;5 5 3;? 4 1"
ROWS = [(1, 11, 2), (1, 13, 4), (2, 11, 5), (2, 12, 5), (2, 13, 3), (3, 12, 4), (3, 13, 1)]


def read_dataset(text, **options):
    return read_ratings(read_table(text.encode()), **options)


def format_list(header, row_template):
    return header + "".join(row_template.format(*row, n) + "\n" for n, row in enumerate(ROWS[::-1]))


@pytest.mark.parametrize(
    "text",
    [
        "2 - 4; 5 5 3; - 4 1",
        "2\t\t4\n5\t5\t3\n\t4\t1",
        "2,,4\n5,5,3\nNA,4,1",
        "[[2, nan, 4], [5, 5, 3], [None, 4, 1]]",
        "２ ？ 4；5 5 3；— 4 1",
    ],
)
def test_every_missing_value_token_is_accepted(text):
    assert serialise_grid(read_grid(text)) == GRID


@pytest.mark.parametrize(
    "text",
    [
        "name,tea,pie,jam\nAda,2,,4\nBo,5,5,3\nCy,,4,1\n",
        ",tea,pie,jam\nAda,2,-,4\nBo,5,5,3\nCy,-,4,1\n",
        "user,tea,pie,jam\n1,2,,4\n2,5,5,3\n3,,4,1\n",
        ",tea,pie,jam\n0,2,,4\n1,5,5,3\n2,,4,1\n",
        "tea;pie;jam\n2;0;4\n5;5;3\n0;4;1\n",
        "2,,4\n5,5,3\n,4,1\n",
        "name,tea,,pie,jam\nAda,2,,,4\nBo,5,,5,3\nCy,,,4,1\n",
        "user,item,rating\n9.0,1,2\n9,3,4\n10,1,5\n10.0,2,5\n10,3,3\n11,2,4\n11,3,1\n",
        "name,Film A,Five Stars,Up\nAda,2,,4\nBo,5,5,3\nCy,,4,1\n",
        format_list("user,movie,ratings so far,rating,note\n", "{0},{1},{3},{2},ok"),
        "When,Who,Rating 1,Rating 2,Rating 3\n2025-01-02,Ada,2,,4\n2025-01-03,Bo,5,5,3\n2025-01-04,Cy,,4,1\n",
        format_list("userId,movieId,rating,timestamp\n", "{0},{1},{2},96498270{3}"),
        format_list("rating,item,user\n", "{2},{1},{0}"),
        format_list(",who,what,stars\n", "{3},{0},{1},{2}"),
        format_list("用户,商品,评分\n", "甲{0},乙{1},{2}"),
        format_list("a,b,c\n", "p{0},i{1},{2}"),
        format_list("", "{0}\t{1}\t{2}\t96498270{3}"),
        format_list("", "p{0},i{1},{2}"),
    ],
)
def test_grid_and_list_layouts_give_the_same_ratings(text):
    dataset = read_dataset(text)
    assert (serialise_grid(dataset.ratings.to_dense()), dataset.scale) == (GRID, (1, 5))


def test_a_first_column_that_counts_from_1_to_5_is_still_ratings():
    assert read_dataset("tea,pie\n1,2\n2,\n3,5\n4,1\n5,3\n").items == ("tea", "pie")


def test_a_person_with_no_ratings_is_kept():
    dataset = read_dataset("name,tea,pie\nAda,2,4\nBo,5,3\nCy,1,1\nDi,,\n")
    assert (dataset.people[-1], dataset.ratings.person_counts.tolist()) == ("Di", [2, 2, 2, 0])


def test_the_scale_decides_what_zero_means_and_an_inferred_meaning_is_reported():
    full, incomplete = "a,b\n0,4\n3,5\n2,1\n", "a,b\n0,4\n3,\n2,1\n"
    assert [len(read_dataset(full, scale=scale).ratings) for scale in (None, (0, 5))] == [5, 6]
    assert [len(read_dataset(incomplete, scale=scale).ratings) for scale in (None, (1, 5))] == [5, 4]
    assert "read as “not rated”" in str(read_dataset(full).notes[0])
    assert "counts as a rating" in str(read_dataset(incomplete).notes[0])


def test_duplicates_are_averaged_and_incomplete_rows_are_counted():
    dataset = read_dataset("user,item,rating\nA,x,1\nA,x,4\nA,y,2\nB,x,5\nB,y,\n,y,3\n")
    assert np.array_equal(dataset.ratings.to_dense(), [[2.5, 2], [5, np.nan]], equal_nan=True)
    assert [str(note)[-2] for note in dataset.table.notes[1:]] == ["2", "1"]


@pytest.mark.parametrize("text", ["0.5 5", "0.5-5", "0.5 to 5", "0.5–5", "0.5 到 5"])
def test_a_scale_is_two_numbers(text):
    assert read_scale(text) == (0.5, 5)


@pytest.mark.parametrize(
    ("read", "text", "message"),
    [
        (read_grid, "1 2 3;4 5", "Row 2"),
        (read_grid, "1 good;4 5", "“good” is not a rating"),
        (read_grid, "1 2;" * 31, "up to 30 people"),
        (read_scale, "5 1", "lowest rating and then the highest"),
        (read_dataset, "name,tea\nAda,1\nBo,2\n", "at least two items"),
        (read_dataset, "user,item,rating\nA,x,good\nB,y,bad\nA,y,fine\n", "does not hold numbers"),
        (read_dataset, "a,b\n1,2e9\n3,4\n", "above a million"),
    ],
)
def test_invalid_input_is_rejected_with_its_cause(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)


@pytest.mark.parametrize("name", ["Age", "年龄", "Ikä", "Postcode"])
def test_a_column_that_describes_the_person_is_not_an_item(name):
    dataset = read_dataset(f"who,Ice Age,{name},Up,Her\nAda,2,34,,4\nBo,5,51,5,3\nCy,,19,4,1\n")
    assert (dataset.items, serialise_grid(dataset.ratings.to_dense())) == (("Ice Age", "Up", "Her"), GRID)


@pytest.mark.parametrize(
    "cells", ["not seen|Not seen|4|n/a", "not seen|not seen|not seen|not seen", "没看过|4|未看|没看过"]
)
def test_words_for_not_rated_drop_no_item(cells):
    rows = [
        f"{person},{n + 1},{cell},{5 - n}"
        for n, (person, cell) in enumerate(zip("ABCD", cells.split("|"), strict=True))
    ]
    dataset = read_dataset("\n".join(["name,tea,pie,jam", *rows]))
    assert (dataset.items, len(dataset.people), len(dataset.ratings)) == (
        ("tea", "pie", "jam"),
        4,
        8 + cells.count("4"),
    )


@pytest.mark.parametrize(
    "text", ["user,item,rating\nÉva,x,1\néva ,y,4\nBo,x,5\nBo,y,2\n", "name,x,y\nÉva,1,\nBo,5,2\nÉVA,,4\n"]
)
def test_spellings_of_one_name_are_one_person_unless_kept_apart(text):
    dataset = read_dataset(text)
    assert dataset.ratings.to_dense()[dataset.people.index("Éva")].tolist() == [1, 4]
    separate = read_table(text.encode(), ReadOptions(overrides=(Override.SEPARATE_SPELLINGS,)))
    assert len(read_ratings(separate).people) == 3
