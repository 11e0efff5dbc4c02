"""Seeded random streams, named by what they are for."""

import hashlib

import numpy as np


def stream(seed: int, purpose: str, block: int = 0) -> np.random.Generator:
    """The same seed, purpose and block give the same draws, whatever else is drawn, and in whatever order."""
    key = int.from_bytes(hashlib.sha256(purpose.encode()).digest()[:8])
    return np.random.Generator(np.random.SFC64(np.random.SeedSequence(seed, spawn_key=(key, block))))
