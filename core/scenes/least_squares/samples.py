"""Built-in systems, as (A, b), and point sets, written as URL parameters."""

from ...text import N_

SYSTEMS = {
    N_("Square: one solution"): ("2 -1;1 1", "1 2"),
    N_("Parallel lines: none"): ("1 2;1/2 1", "1 2.5"),
    N_("The same line twice: many"): ("1 2;1/2 1", "3 1.5"),
    N_("Tall: none, least residual"): ("1 -1;1 2;2 1", "2 3 2"),
    N_("Tall, yet one solution"): ("1 -1;1 2;2 1", "0 3 3"),
    N_("Wide: many, least norm"): ("1 2", "4"),
    N_("Wide, with three columns"): ("2 0 -1;0 1 1", "1 3"),
}
TREND_POINTS = "-4 -1.5;-3 -2;-1.5 0.5;0 -0.5;1 1.5;2.5 0.5;4 2.5"
OUTLIER_POINTS = "-4 -2;-3 -1.5;-2 -1;-1 -0.5;0 0;1 0.5;2 1;4 -3"
POINT_SETS = {
    N_("A trend"): TREND_POINTS,
    N_("A bend"): "-4 2.5;-3 0.5;-2 -0.5;-0.5 -2;1 -1.5;2 -1;3 1;4 2",
    N_("An outlier"): OUTLIER_POINTS,
}
