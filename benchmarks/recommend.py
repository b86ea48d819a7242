"""Time from upload to predictions, for a rating list with the size and shape of MovieLens's small set."""

import numpy as np

from .harness import BenchmarkContext, measure_drag_rate, measure_seconds, report_measurement

PERSON_COUNT, ITEM_COUNT, RATING_COUNT = 610, 9700, 100_000


def run_benchmark(bench: BenchmarkContext) -> None:
    data = _generate_ratings_csv()
    with bench.open_tab() as tab:
        tab.open("recommend")
        duration = measure_seconds(lambda: tab.upload_file("ratings.csv", data))
        report_measurement("/recommend, 100,000 ratings: upload to guesses", duration, "s", maximum=5)
        results = tab.download_numbers()
        rmse, baseline_rmse = results["held_out_rmse"], results["baseline_rmse"]
        report_measurement("…held-out error, beside person + item means", rmse, "stars", baseline_rmse, maximum=1)
        report_measurement("…dragging a person", measure_drag_rate(tab, "person1"), "fps", minimum=55)


def _generate_ratings_csv() -> bytes:
    """Three latent factors plus noise. A few items are rated far more often than the rest."""
    rng = np.random.default_rng(0)
    popularity = np.outer(rng.lognormal(size=PERSON_COUNT), 1 / np.arange(30, 30 + ITEM_COUNT)).ravel()
    cells = rng.choice(popularity.size, RATING_COUNT, replace=False, p=popularity / popularity.sum())
    people, items = np.divmod(cells, ITEM_COUNT)
    P, Q = rng.normal(0, 0.4, (PERSON_COUNT, 4))[people], rng.normal(0, 0.4, (ITEM_COUNT, 4))[items]
    expected_ratings = 3.5 + P[:, 0] + Q[:, 0] + np.vecdot(P[:, 1:], Q[:, 1:])
    stars = (np.round(2 * rng.normal(expected_ratings, 0.8)) / 2).clip(0.5, 5)
    rows = (f"{u + 1},{i + 1},{r}" for u, i, r in zip(people, items, stars, strict=True))
    return "\n".join(["user,item,rating", *rows]).encode()
