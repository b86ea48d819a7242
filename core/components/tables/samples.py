"""The built-in tables. assets/samples/tables/CREDITS.md has their terms."""

import csv
from collections.abc import Callable
from dataclasses import dataclass

from ...paths import ASSETS
from ...readers.table import Role, Table, build_table_from_rows
from ...runtime.cache import cached
from ...text import N_
from . import simulated
from .source import TableSource


@dataclass(frozen=True)
class Sample:
    title: str
    credit: str
    generate: Callable[[], simulated.Rows] | None = None


_GENERATED_CREDIT = N_("These numbers are generated.")
SAMPLES = {
    "penguins": Sample(N_("Palmer penguins"), N_("Data: Gorman, Horst and Hill; Palmer Station LTER. CC0.")),
    "iris": Sample(N_("Iris flowers"), N_("Data: Edgar Anderson's measurements, published in 1936.")),
    "wine": Sample(N_("Simulated wines"), _GENERATED_CREDIT, simulated.generate_wines),
    "digits": Sample(N_("Simulated digits"), _GENERATED_CREDIT, simulated.generate_digits),
    "stripes": Sample(N_("Two stripes"), _GENERATED_CREDIT, simulated.generate_stripes),
}


def load_sample_table(name: str, roles: tuple[Role, ...] = ()) -> TableSource:
    """`roles` overrides the roles of the leading columns."""
    table = _load_builtin_table(name)
    names = (column.name for column in table.columns)
    table = table.assign_roles(dict(zip(names, roles, strict=False)))
    return TableSource(f"{name}.csv", table, ("sample table", name, roles))


@cached
def _load_builtin_table(name: str) -> Table:
    if generate := SAMPLES[name].generate:
        return build_table_from_rows(generate())
    text = (ASSETS / "samples" / "tables" / f"{name}.csv").read_text("utf-8")
    return build_table_from_rows(list(csv.reader(text.splitlines())))
