import numpy as np

n = ...
resamples = 9999
rng = np.random.default_rng(1)

x = rng.exponential(1, n)
rate = 1 / x.mean()
again = 1 / rng.exponential(1 / rate, (resamples, n)).mean(axis=1)

wald = rate + np.array([-1.96, 1.96]) * rate / np.sqrt(n)
grid = np.linspace(0.2, 3, 28_001) * rate
loglik = n * np.log(grid) - grid * x.sum()
profile = grid[loglik >= loglik.max() - 1.96**2 / 2][[0, -1]]
bootstrap = np.quantile(again, [0.025, 0.975])

print(f"MLE        {rate:.3f}")
print("Wald      ", wald.round(2))
print("profile   ", profile.round(2))
print("bootstrap ", bootstrap.round(2))
