import numpy as np

n = ...
replicates = ...

samples = np.random.default_rng(1).standard_normal((replicates, n))
unbiased = samples.var(axis=1, ddof=1)
by_n = samples.var(axis=1)
for name, estimates in (("n - 1", unbiased), ("n", by_n)):
    mse = np.mean((estimates - 1) ** 2)
    print(f"{name:>5}: mean = {estimates.mean():.3f}, MSE = {mse:.3f}")
