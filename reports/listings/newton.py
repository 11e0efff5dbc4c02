import numpy as np

x = np.array(...)


def loglik(theta):
    return -np.sum(np.log(np.pi * (1 + (x - theta) ** 2)))


def climb(theta):
    for _ in range(200):
        d = x - theta
        score = np.sum(2 * d / (1 + d**2))
        information = np.sum(2 * (1 - d**2) / (1 + d**2) ** 2)
        step = score / max(abs(information), 1e-9)
        while loglik(theta + step) < loglik(theta):
            step /= 2
        theta += step
    return theta


peaks = [climb(start) for start in x]
for start, peak in zip(x, peaks, strict=True):
    print(f"{start:8.2f} -> {peak:8.3f}   log L = {loglik(peak):.3f}")
best = max(peaks, key=loglik)
print(f"MLE = {best:.3f}")
