"""A formula as LaTeX and as NumPy source, with minimal brackets."""

from ....components.latex import typeset_number
from ....maths.calculus.program import classify_power
from ....maths.expression import Call, Expression, Name, Negative, Number, Operation
from ....maths.real import Real

_SUM, _PRODUCT, _POWER, _ATOM = range(4)
_LATEX_NAMES = {"log": "ln", "asin": "arcsin", "acos": "arccos", "atan": "arctan"}


def typeset_expression(tree: Expression) -> str:
    match tree:
        case Number(value):
            return typeset_number(Real(value))
        case Name(name):
            return r"\pi" if name == "pi" else name
        case Negative(operand):
            return "-" + _typeset_operand(operand, _PRODUCT)
        case Call("sqrt", argument):
            return rf"\sqrt{{{typeset_expression(argument)}}}"
        case Call("abs", argument):
            return rf"\left|{typeset_expression(argument)}\right|"
        case Call(function, argument):
            return rf"\{_LATEX_NAMES.get(function, function)}\left({typeset_expression(argument)}\right)"
        case Operation("/", numerator, denominator):
            return rf"\frac{{{typeset_expression(numerator)}}}{{{typeset_expression(denominator)}}}"
        case Operation("^", base, exponent):
            return f"{_typeset_operand(base, _ATOM)}^{{{typeset_expression(exponent)}}}"
        case Operation("*", left, right):
            right_latex = _typeset_operand(right, _PRODUCT)
            operator = r" \cdot " if right_latex[0].isdigit() or right_latex.startswith(r"\frac") else " "
            return _typeset_operand(left, _SUM if _has_leading_minus(left) else _PRODUCT) + operator + right_latex
        case Operation(operator, left, right):
            return f"{typeset_expression(left)} {operator} {_typeset_operand(right, _PRODUCT)}"


def format_numpy_expression(tree: Expression) -> str:
    match tree:
        case Number(value):
            return repr(float(Real(value))).removesuffix(".0")
        case Name(name):
            return name if name in "xy" else f"np.{name}"
        case Negative(operand):
            return "-" + _format_numpy_operand(operand, _PRODUCT)
        case Call(function, argument):
            return f"np.{function}({format_numpy_expression(argument)})"
        case Operation("^", base, exponent):
            base_source, power_source = (
                _format_numpy_operand(base, _ATOM),
                "**" + _format_numpy_operand(exponent, _ATOM),
            )
            return {
                "^": base_source + power_source,
                "even ^": f"abs({base_source}){power_source}",
                "odd ^": f"(lambda u: np.copysign(abs(u){power_source}, u))({base_source})",
            }[classify_power(exponent)]
        case Operation("*" | "/" as operator, left, right):
            return f"{_format_numpy_operand(left, _PRODUCT)} {operator} {_format_numpy_operand(right, _POWER)}"
        case Operation(operator, left, right):
            return f"{format_numpy_expression(left)} {operator} {_format_numpy_operand(right, _PRODUCT)}"


def _has_leading_minus(tree: Expression) -> bool:
    """Whether it is a product that starts with a minus sign, as −xy does."""
    if isinstance(tree, Operation) and tree.symbol == "*":
        return _has_leading_minus(tree.left)
    return isinstance(tree, Negative)


def _get_precedence(tree: Expression) -> int:
    if _has_leading_minus(tree):
        return _SUM
    match tree:
        case Operation("+" | "-"):
            return _SUM
        case Number(value) if value < 0:
            return _SUM
        case Operation(symbol):
            return _POWER if symbol == "^" else _PRODUCT
    return _ATOM


def _typeset_operand(tree: Expression, min_precedence: int) -> str:
    text = typeset_expression(tree)
    is_compound = min_precedence == _ATOM and isinstance(tree, Number) and "\\" in text
    return rf"\left({text}\right)" if is_compound or _get_precedence(tree) < min_precedence else text


def _format_numpy_operand(tree: Expression, min_precedence: int) -> str:
    return (
        f"({format_numpy_expression(tree)})"
        if _get_precedence(tree) < min_precedence
        else format_numpy_expression(tree)
    )
