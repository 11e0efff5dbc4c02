"""Likelihoods, their maxima, and how sure one can be of them."""
