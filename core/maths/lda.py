"""Fisher's linear discriminant analysis: the directions that best separate classes."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..errors import InputError
from ..text import _
from .floats import compute_leading_signs
from .pca import fit_pca, iterate_shifted_blocks

_SCATTER_TOLERANCE = 1e-10  # as a fraction of the total scatter along a direction


@dataclass(frozen=True, eq=False)
class LDA:
    mean: np.ndarray  # (p,)
    directions: np.ndarray  # (d, p), scaled so that a class's scores have variance 1
    eigenvalues: np.ndarray  # (d,), between-class over within-class scatter; inf if none within
    classes: np.ndarray  # (g,), sorted
    centres: np.ndarray  # (g, d), each class's mean scores
    priors: np.ndarray  # (g,)
    within_variances: np.ndarray  # (d,), 1 unless the eigenvalue is inf

    @property
    def variance_ratios(self) -> np.ndarray:
        separable = np.isinf(self.eigenvalues)
        weights = separable if separable.any() else self.eigenvalues
        return weights / weights.sum()

    def encode_rows(self, data: np.ndarray) -> np.ndarray:
        """Return the discriminant scores, shape (n, d), of `data`, shape (n, p)."""
        blocks = iterate_shifted_blocks(data, self.mean)
        return np.concatenate([block @ self.directions.T for block in blocks])

    def predict_classes(self, data: np.ndarray) -> np.ndarray:
        """Return the most probable class of each row, assuming Gaussian classes with a common covariance."""
        weights = self.centres / self.within_variances
        bias = np.log(self.priors) - (weights * self.centres).sum(axis=1) / 2
        return self.classes[np.argmax(self.encode_rows(data) @ weights.T + bias, axis=1)]


def fit_lda(data: ArrayLike, labels: ArrayLike) -> LDA:
    """Fit `data`, shape (n, p), to `labels`, shape (n,), with g distinct values.

    Solves S_b w = μ S_t w, where μ = λ/(1 + λ), so a singular S_w is never inverted.

    With more columns than n − g, only that many principal components are used. Any more would
    let every class collapse to a point.
    """
    X = np.asarray(data, dtype=float)
    classes, codes, counts = np.unique(labels, return_inverse=True, return_counts=True)
    n, g = len(X), len(classes)
    if not 2 <= g < n:
        raise InputError(_("LDA needs at least two classes, and more rows than classes."))
    pca = fit_pca(X)
    retained = slice(n - g)
    whitening = 1 / np.sqrt((n - 1) * pca.variances[retained])  # makes S_t the identity
    sums = [np.bincount(codes, scores, g) for scores in pca.encode_rows(X, retained).T]
    means = np.transpose(sums) / counts[:, None] * whitening
    _U, sigma, Vt = np.linalg.svd(np.sqrt(counts)[:, None] * means, full_matrices=False)
    between = sigma[: g - 1][sigma[: g - 1] ** 2 > _SCATTER_TOLERANCE] ** 2
    if not len(between):
        raise InputError(_("The classes all have the same mean, so no direction tells them apart."))
    separable = 1 - between < _SCATTER_TOLERANCE
    within = np.where(separable, 1, 1 - between)
    W = Vt[: len(between)] * np.sqrt((n - g) / within)[:, None]
    standardised = (W * whitening) @ pca.components[retained]
    signs = compute_leading_signs(standardised)
    return LDA(
        mean=pca.mean,
        directions=standardised * signs[:, None] / pca.scale,
        eigenvalues=np.where(separable, np.inf, between / within),
        classes=classes,
        centres=means @ W.T * signs,
        priors=counts / n,
        within_variances=np.where(separable, _SCATTER_TOLERANCE, 1),
    )
