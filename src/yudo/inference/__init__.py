"""Likelihoods, their maxima, and how sure one can be of them."""

import numpy as np

# glibc returns freed arrays to the system, and pays a page fault for each page of the next, until it has once freed a
# large one. This is that one. It touches no memory, and makes a batch of fits up to three times faster.
np.empty(2**24, np.uint8)
