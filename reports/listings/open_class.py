import numpy as np
from scipy.optimize import minimize
from scipy.stats import nbinom

values = np.array(...)
counts = np.array(...)
open_from = ...
open_count = ...
start = ...


def minus_loglik(theta):
    size, p = theta
    exact = counts @ nbinom.logpmf(values, size, p)
    tail = open_count * nbinom.logsf(open_from - 1, size, p)
    return -(exact + tail)


found = minimize(
    minus_loglik,
    start,
    method="Nelder-Mead",
    bounds=[(1e-9, None), (1e-9, 1 - 1e-9)],
    options={"xatol": 1e-7, "maxiter": 10_000},
)
size, p = found.x
print(f"size = {size:.4f}, p = {p:.4f}, log L = {-found.fun:.4f}")
