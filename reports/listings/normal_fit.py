import numpy as np
from scipy.optimize import minimize

x = np.array(...)


def minus_loglik(theta):
    mean, log_sd = theta
    z = (x - mean) / np.exp(log_sd)
    return np.sum(log_sd + np.log(2 * np.pi) / 2 + z**2 / 2)


found = minimize(minus_loglik, [0, 0])
mean, variance = found.x[0], np.exp(found.x[1]) ** 2
print(f"minimize: mean = {mean:.4f}, variance = {variance:.4f}")
print(f"formula:  mean = {x.mean():.4f}, variance = {x.var():.4f}")
