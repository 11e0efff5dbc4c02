import numpy as np
from scipy.special import xlogy

defective = ...
good = ...

p = np.linspace(0, 1, 1001)
loglik = xlogy(defective, p) + xlogy(good, 1 - p)
best = loglik.argmax()
print(f"p = {p[best]:.3f}, log L = {loglik[best]:.4f}")
