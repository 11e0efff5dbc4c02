"""Special functions in the forms that stay accurate where SciPy's underflow or cancel."""

from collections.abc import Callable

import numpy as np
import scipy

from yudo.samples.sample import Array

type Tails = tuple[Array, Array]

HALF_LOG_2PI = 0.9189385332046727
# From here on a count magnifies the rounding of a logarithm enough to spoil a second difference.
LARGE_COUNT = 1e4
# Below this a tail probability has lost digits to underflow, and a continued fraction takes over.
_UNDERFLOW = 1e-280
# So far out, the fractions converge in a few terms.
_FRACTION_TERMS = 40


def gamma_excess(a: Array) -> Array:
    """log Γ(a) − (a log a − a). It is of order log a, so that differences of it do not cancel at large a."""
    direct = scipy.special.gammaln(a) - a * (np.log(a) - 1)
    if not np.any(a > 50):
        return direct
    inverse = 1 / a
    square = inverse * inverse
    series = HALF_LOG_2PI - 0.5 * np.log(a) + inverse * (1 / 12 - square * (1 / 360 - square / 1260))
    return np.where(a > 50, series, direct)


def factorial_excess(x: Array) -> Array:
    """log x! − (x log x − x), for a count x."""
    return np.where(x > 0, gamma_excess(x) + np.log(x), 0.0)


def trigamma(a: Array) -> Array:
    if np.size(a) < 300:
        return scipy.special.zeta(2, a)
    # On long arrays the recurrence and the series (DLMF 5.15.5 and 5.15.8) are ten times faster than zeta.
    inverse = 1 / (a + 8)
    square = inverse * inverse
    tail = 1 / 6 - square * (1 / 30 - square * (1 / 42 - square * (1 / 30 - square * (5 / 66 - square * 691 / 2730))))
    return sum(1 / np.square(a + step) for step in range(8)) + inverse + square * (0.5 + inverse * tail)


def log_minus_digamma(a: Array) -> tuple[Array, Array]:
    """log a − ψ(a), and its derivative in log a. Both cancel at large a, where their series take over."""
    large, inverse = a > 1e3, 1 / a
    value = np.where(large, inverse * (0.5 + inverse / 12 - inverse**3 / 120), np.log(a) - scipy.special.digamma(a))
    return value, np.where(large, -inverse * (0.5 + inverse / 6), 1 - a * trigamma(a))


def log_beta(a: Array, b: Array) -> Array:
    of_a, of_b, of_sum = gamma_excess(np.array(np.broadcast_arrays(a, b, a + b)))
    return of_a + of_b - of_sum - a * np.log1p(b / a) - b * np.log1p(a / b)


def sharpened(log_ratio: Array, ratio_less_one: Array) -> Array:
    """The log of a ratio near 1 with every digit, as it must be before a large count multiplies it."""
    return np.where(np.abs(ratio_less_one) < 0.5, np.log1p(ratio_less_one), log_ratio)


def log_one_minus_exp(log_p: Array) -> Array:
    """log(1 − p) from log p."""
    return np.where(log_p > -0.7, np.log(-np.expm1(log_p)), np.log1p(-np.exp(log_p)))


def gamma_tails(a: Array, x: Array) -> Tails:
    """The logs of the regularised incomplete gamma functions P(a, x) and Q(a, x)."""
    lower = scipy.special.gammainc(a, x)
    upper = _patched(1 - lower, lower > 0.99, scipy.special.gammaincc, a, x)
    return (
        _patched(np.log(lower), lower < _UNDERFLOW, _far_lower_gamma, a, x),
        _patched(np.log(upper), upper < _UNDERFLOW, _far_upper_gamma, a, x),
    )


def beta_tails(a: Array, b: Array, x: Array, rest: Array) -> Tails:
    """The logs of I_x(a, b) and its complement. `rest` is 1 − x, which the caller knows more exactly."""
    flip = x > 0.5
    first, second, nearer = np.where(flip, b, a), np.where(flip, a, b), np.where(flip, rest, x)
    near = scipy.special.betainc(first, second, nearer)
    far = _patched(1 - near, near > 0.99, scipy.special.betaincc, first, second, nearer)
    lower, upper = np.where(flip, far, near), np.where(flip, near, far)
    return (
        _patched(np.log(lower), lower < _UNDERFLOW, _far_beta, a, b, x, rest),
        _patched(np.log(upper), upper < _UNDERFLOW, _far_beta, b, a, rest, x),
    )


def _patched(values: Array, where: np.ndarray, better: Callable[..., Array], *arguments: Array) -> Array:
    """`values`, with the slower formula `better` evaluated only where it is needed."""
    if not np.any(where):
        return values
    patched = np.array(values)
    patched[where] = better(*(np.broadcast_to(argument, patched.shape)[where] for argument in arguments))
    return patched


def _gamma_kernel(a: Array, x: Array) -> Array:
    """log(x^a e^−x / Γ(a))."""
    return a * np.log(x / a) - (x - a) - gamma_excess(a)


def _far_lower_gamma(a: Array, x: Array) -> Array:
    # DLMF 8.9.1
    fraction = np.ones_like(x)
    for k in range(_FRACTION_TERMS, 0, -1):
        numerator = k // 2 if k % 2 == 0 else -(a + k // 2)
        fraction = 1 + numerator * x / ((a + k - 1) * (a + k)) / fraction
    return _gamma_kernel(a, x) - np.log(a * fraction)


def _far_upper_gamma(a: Array, x: Array) -> Array:
    # Legendre's fraction, the even part of DLMF 8.9.2
    fraction = x + 2 * _FRACTION_TERMS + 1 - a
    for k in range(_FRACTION_TERMS, 0, -1):
        fraction = x + 2 * k - 1 - a + k * (a - k) / fraction
    return np.where(np.isinf(x), -np.inf, _gamma_kernel(a, x) - np.log(fraction))


def _far_beta(a: Array, b: Array, x: Array, rest: Array) -> Array:
    # DLMF 8.17.22
    fraction = np.ones_like(x)
    for k in range(_FRACTION_TERMS, 0, -1):
        m = k // 2
        numerator = m * (b - m) if k % 2 == 0 else -(a + m) * (a + b + m)
        fraction = 1 + numerator * x / ((a + k - 1) * (a + k)) / fraction
    log_x, log_rest = np.where(x > 0.5, np.log1p(-rest), np.log(x)), np.where(x > 0.5, np.log(rest), np.log1p(-x))
    return a * log_x + b * log_rest - log_beta(a, b) - np.log(a * fraction)
