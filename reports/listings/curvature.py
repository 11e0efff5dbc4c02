import numpy as np

n = ...
mean = ...


def loglik(rate):
    return n * (mean * np.log(rate) - rate)


h = 1e-4
information = -(loglik(mean + h) - 2 * loglik(mean) + loglik(mean - h)) / h**2
se = information**-0.5
print(f"differences: I = {information:.4f}, SE = {se:.4f}")
print(f"formula:     I = {n / mean:.4f}, SE = {np.sqrt(mean / n):.4f}")
