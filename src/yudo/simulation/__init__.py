"""Estimators compared by seeded simulation, with Monte Carlo errors and theory beside them."""
