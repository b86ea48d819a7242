"""Built-in functions, as URL parameters."""

from ...text import N_

BOWL = {"f": "x^2 + 5y^2", "at": "-2.5 1.5", "size": "3", "rate": "0.05"}
SADDLE = {"f": "x^2 - y^2", "at": "-2 0.5", "size": "3", "rate": "0.05"}
MONKEY_SADDLE = {"f": "x^3 - 3xy^2", "at": "1 0.5", "size": "2", "rate": "0.02"}
ROSENBROCK = {"f": "(1-x)^2 + 100(y-x^2)^2", "at": "-1.2 1", "size": "2", "rate": "0.001"}
HIMMELBLAU = {"f": "(x^2+y-11)^2 + (x+y^2-7)^2", "at": "-2.5 1.5", "size": "5", "rate": "0.005"}
SINUSOIDS = {"f": "sin(x) + cos(y)", "at": "-2.1 -2.7", "size": "5", "rate": "0.3"}
LOGARITHM = {"f": "x - ln(x) + y^2", "at": "2.5 1.5", "size": "4", "rate": "0.2"}

PRESETS = {
    N_("Bowl"): BOWL,
    N_("Saddle"): SADDLE,
    N_("Monkey saddle"): MONKEY_SADDLE,
    N_("Rosenbrock's valley"): ROSENBROCK,
    N_("Himmelblau's four minima"): HIMMELBLAU,
    N_("Hills and hollows"): SINUSOIDS,
    N_("A logarithm's edge"): LOGARITHM,
}
