import numpy as np

n = ...
replicates = ...

samples = np.random.default_rng(1).standard_normal((replicates, n))
of_mean = samples.mean(axis=1).var()
of_median = np.median(samples, axis=1).var()
print(f"Var(mean) = {of_mean:.3f}, Var(median) = {of_median:.3f}")
print(f"ratio = {of_median / of_mean:.2f}")
