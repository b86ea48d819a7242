"""The guided examples and the theory."""

from ....framework.lesson import GuidedExample, Step
from ....text import N_, _

GUIDED_EXAMPLES = (
    GuidedExample(
        N_("Three lines stay put"),
        {"t": "0"},
        N_(
            "Three different eigenvalues give three eigenlines. Each eigenvector is only scaled, by its eigenvalue, "
            "while x leaves its line. Play the motion, and drag the picture to look along an eigenline."
        ),
        question=N_("A 3×3 matrix has three different real eigenvalues. How many lines through the origin stay put?"),
        play_slider="t",
    ),
    GuidedExample(
        N_("A plane of eigenvectors"),
        {"A": "-2 1 1;0 2 0;-4 1 3"},
        N_(
            "A is diagonalisable: the eigenspace of 2 is a whole plane, so its geometric multiplicity matches its "
            "algebraic multiplicity. Change the 0 at the start of row 2 to 1, and see whether the plane survives."
        ),
        question=N_("The eigenvalues are 2, 2 and −1. Can a matrix with a repeated eigenvalue be diagonalisable?"),
    ),
    GuidedExample(
        N_("Too few eigenvectors"),
        {"A": "2 1 0;0 2 1;0 0 2"},
        N_(
            "There is only one independent eigenvector. A − 2I has two pivots, so the eigenspace is a line and A is "
            "defective: not every square matrix is diagonalisable. Change either 1 to 0 to gain an eigenvector."
        ),
        question=N_("The eigenvalue 2 has multiplicity 3. How many independent eigenvectors does it have?"),
    ),
    GuidedExample(
        N_("A rotation's axis"),
        {"A": "0 0 1;1 0 0;0 1 0", "t": "0"},
        N_(
            "The axis (1, 1, 1) stays put, with eigenvalue 1. The other two eigenvalues are a complex pair, and their"
            " plane turns by 120°. Play the motion, then find that angle in the Complex plane tab."
        ),
        question=N_("This matrix sends each axis to the next one. Which line stays put?"),
        play_slider="t",
    ),
    GuidedExample(
        N_("Tomorrow's weather"),
        {"A": "0.8 0.3 0.2;0.1 0.5 0.3;0.1 0.2 0.5", "view": "markov"},
        N_(
            "The long run does not depend on today. All eigenvalues but 1 lie inside the unit circle, so their parts "
            "die away and only the steady state is left. Type another starting distribution, such as 0 0 1."
        ),
        question=N_("Each column gives the chances of tomorrow's weather. Does the long run depend on today's?"),
    ),
    GuidedExample(
        N_("Fibonacci numbers"),
        {"A": "1 1;1 0", "view": "powers"},
        N_(
            "Aⁿx holds two consecutive Fibonacci numbers. Their ratio tends to the dominant eigenvalue, the golden "
            "ratio, and the closed form in the working is Binet's formula."
        ),
        play_slider="n",
    ),
    GuidedExample(
        N_("Symmetric: an orthonormal basis"),
        {"A": "2 1 1;1 2 1;1 1 2"},
        N_(
            "The eigenline of 4 is orthogonal to the plane of 1, as the spectral theorem promises. The basis that row "
            "reduction gives for that plane is not orthogonal, so the working applies Gram–Schmidt."
        ),
    ),
    GuidedExample(
        N_("Five roots of 1"),
        {"A": "0 0 0 0 1;1 0 0 0 0;0 1 0 0 0;0 0 1 0 0;0 0 0 1 0", "view": "spectrum"},
        N_("This matrix cycles five axes, so A⁵ = I. Then λ⁵ = 1, and the eigenvalues share the unit circle evenly."),
    ),
    GuidedExample(
        N_("A chain that never settles"),
        {"A": "0 1 0;1/2 0 1/2;0 1 0", "view": "markov"},
        N_(
            "Having a steady state does not mean reaching it. Here the rows sum to 1, and the eigenvalue −1 keeps the "
            "distribution swinging between the middle and the ends."
        ),
        play_slider="n",
    ),
)


def build_theory() -> list[Step]:
    return [
        Step(
            _(
                "The eigenvalues of an n×n matrix are the n roots of its characteristic polynomial. "
                "Those that are not real come in conjugate pairs, and each pair turns an invariant plane."
            ),
            r"Av = \lambda v,\ v \ne 0 \quad\Rightarrow\quad \det(A - \lambda I) = 0",
        ),
        Step(
            _(
                "The eigenspace of λ is the null space of A − λI. Its dimension, the geometric multiplicity, is at "
                "least 1 and at most the algebraic multiplicity m. If they are equal for every λ, A is diagonalisable."
            ),
            r"1 \le n - \operatorname{rank}(A - \lambda I) \le m,\quad A = X \Lambda X^{-1}",
        ),
        Step(
            _("Otherwise the nearest thing is the Jordan form, whose blocks have ones above the diagonal."),
            r"A = X J X^{-1},\quad \begin{bmatrix} \lambda & 1 \\ 0 & \lambda \end{bmatrix}^n"
            r" = \begin{bmatrix} \lambda^n & n \lambda^{n-1} \\ 0 & \lambda^n \end{bmatrix}",
        ),
        Step(
            _(
                "In a basis of eigenvectors, repeating A only raises each eigenvalue to a power. "
                "Parts inside the unit circle die away, and the eigenvalue of largest modulus takes over."
            ),
            r"A^n (c_1 v_1 + c_2 v_2 + \cdots) = c_1 \lambda_1^n v_1 + c_2 \lambda_2^n v_2 + \cdots",
        ),
        Step(
            _(
                "A Markov matrix has 1 as an eigenvalue, and none outside the unit circle. "
                "In its steady state, as much flows into each state as flows out."
            ),
            r"A p = p,\quad p_1 + p_2 + \cdots = 1",
        ),
    ]
