"""What a chapter imports: `from yudo.chapter import *`."""

from yudo.publishing.listing import listing
from yudo.publishing.results import data_file, label, result
from yudo.publishing.text import (
    Markdown,
    bracketed,
    dec,
    exactly,
    exp_of,
    joined,
    mc,
    near,
    num,
    p_value,
    percent,
    pick,
    plain,
    rows,
    simulated,
    whole,
)

__all__ = [
    "Markdown",
    "bracketed",
    "data_file",
    "dec",
    "exactly",
    "exp_of",
    "joined",
    "label",
    "listing",
    "mc",
    "near",
    "num",
    "p_value",
    "percent",
    "pick",
    "plain",
    "result",
    "rows",
    "simulated",
    "whole",
]
