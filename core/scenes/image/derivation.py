"""Energy, error and storage, for the current state."""

from ...framework.lesson import Derivation, Step
from ...maths.image.picture import convert_mse_to_psnr
from ...maths.image.spectrum import compute_break_even_rank, compute_storage_ratio
from ...numbers import format_latex
from ...readers import factor_file
from ...runtime import Context
from ...text import _
from . import samples
from .content import get_channel_names
from .model import peek_model
from .model.source import ImageSource
from .state import State

_NUMPY_SOURCE = """\
import numpy as np
from PIL import Image
{open_image}
A = np.asarray(image.convert("{mode}"), dtype=float)
A = np.atleast_3d(A).transpose(2, 0, 1)  # one matrix a channel
{rotate}{reshape}U, s, Vt = np.linalg.svd(A, full_matrices=False)
kept = s * (np.arange(s.shape[1]) < np.c_[{ranks}])
A_k = (U * kept[:, None]) @ Vt
energy = (kept**2).sum() / (s**2).sum()"""
_BLOCKS_SOURCE = """\
A = np.pad(A, [(0, 0), (0, -A.shape[1] % 8), (0, -A.shape[2] % 8)], "edge")
A = A.reshape(len(A), -1, 8, A.shape[2] // 8, 8).swapaxes(2, 3).reshape(len(A), -1, 64)  # one block a row
"""
_ROTATION_SOURCE = """\
Q = np.array([[1, 1, 1], [1, 0, -1], [-1, 2, -1]]) / np.sqrt([[3], [2], [6]])
A = np.tensordot(Q, A, axes=1)  # brightness and two colours
"""


def build_derivation(state: State, context: Context) -> Derivation:
    model = peek_model(state, context)
    spectrum, k, (m, n) = model.spectrum, model.rank, model.matrix_shape
    ranks, total, squared_error = model.channel_ranks, spectrum.squared_error[0], spectrum.squared_error[k]
    steps = [] if model.is_exact else [Step(_("These figures are the preview's estimates."))]
    if model.options.uses_blocks:
        steps.append(Step(_("Each 8×8 block of a channel, read row by row, becomes one row of 64 numbers.")))
        if model.result and model.result.factor_file:
            squared_error = total * (1 - model.energy)
            steps.append(Step(_("To meet the target, the coefficients are rounded too. The error includes that.")))
    for name, sigma, rank in zip(get_channel_names(model), spectrum.sigma, ranks, strict=True):
        text = _("The {channel} matrix is {m} × {n}. Layers kept: {count}.")
        steps.append(Step(text.format(channel=name, m=m, n=n, count=rank), _typeset_layer_sum(sigma[:rank].tolist())))
    if total:
        fraction = rf"\frac{{{format_latex(total - squared_error, 6)}}}{{{format_latex(total, 6)}}}"
        text = _("The energy kept is the kept layers' share of Σσ², over all the matrices.")
        steps.append(Step(text, f"{fraction} = {format_latex(model.energy, 6)}"))
        text = _("Some notes quote the share of Σσ instead. It is smaller, and does not give the error.")
        share = format_latex(spectrum.compute_sigma_share(k))
        relation = "=" if model.analysis.is_exact else r"\approx"
        steps.append(Step(text, rf"\frac{{\sum_{{i \le {k}}} \sigma_i}}{{\sum_i \sigma_i}} {relation} {share}"))
    if denoising := model.analysis.denoising:
        text = _("Here the error is measured against the clean picture, and includes the noise that is kept.")
        steps.append(Step(text, _typeset_psnr(float(denoising.errors[k]) ** 2)))
    elif squared_error and not model.options.noise:
        text = _("The rest is the squared error. Rounding and clipping then change it a little.")
        steps.append(Step(text, _typeset_psnr(squared_error / (m * n * len(ranks)))))
    text = _("A layer is m + n + 1 numbers, so past rank {k} the factors outgrow the pixels.")
    ratio = rf"\frac{{{k}\,({m} + {n} + 1)}}{{{m} \times {n}}}"
    value = format_latex(compute_storage_ratio(m, n, k))
    steps.append(Step(text.format(k=compute_break_even_rank(m, n)), f"{ratio} = {value}"))
    mode, rotate = "RGB" if len(ranks) > 1 else "L", _ROTATION_SOURCE if spectrum.pooled else ""
    reshape = _BLOCKS_SOURCE if model.options.uses_blocks else ""
    open_image = _build_opening_source(model.source)
    source = _NUMPY_SOURCE.format(open_image=open_image, mode=mode, rotate=rotate, reshape=reshape, ranks=ranks)
    return Derivation(steps, source)


def _build_opening_source(source: ImageSource) -> str:
    """Define `image`. An upload is read from the current directory, and a sample from this package."""
    if source.upload is None:
        imported, picture = f"{samples.__name__} import SAMPLES", f"SAMPLES[{source.name!r}].make()"
    elif source.saved_params:
        imported = f"{factor_file.__name__} import open_factor_file"
        picture = f"open_factor_file(open({source.name!r}, 'rb').read()).picture"
    else:
        is_heif = source.name.lower().endswith((".heic", ".heif"))
        plugin = "from pillow_heif import register_heif_opener\n\nregister_heif_opener()" if is_heif else ""
        return f"{plugin}\nimage = Image.open({source.name!r})"
    rgb = "np.broadcast_to(pixels, (*pixels.shape[:2], 3))"
    return f"from {imported}\n\npixels = {picture}.pixels\nimage = Image.fromarray({rgb})"


def _typeset_psnr(mean_squared_error: float) -> str:
    if not mean_squared_error:
        return r"\text{PSNR} = \infty"
    formula = rf"\text{{PSNR}} \approx 10\log_{{10}}\frac{{255^2}}{{{format_latex(mean_squared_error)}}}"
    return rf"{formula} = {format_latex(convert_mse_to_psnr(mean_squared_error))}\ \text{{dB}}"


def _typeset_layer_sum(sigma: list[float]) -> str:
    terms = [rf"{format_latex(s)}\,u_{{{i}}} v_{{{i}}}^\mathsf{{T}}" for i, s in enumerate(sigma, 1)]
    return " + ".join(terms if len(terms) <= 3 else [*terms[:2], r"\dots", terms[-1]]) or "0"
