"""The errors that users see: one message, with no traceback."""

import difflib
from collections.abc import Iterable


class YudoError(ValueError):
    """Something that the user can mend. The message names the cause."""


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A sentence that suggests the nearest known name, or lists them all."""
    by_folded = {name.casefold(): name for name in known}
    near = difflib.get_close_matches(word.casefold(), by_folded, n=1)
    if near:
        return f"Did you mean '{by_folded[near[0]]}'?"
    return f"Choose from: {', '.join(by_folded.values())}." if by_folded else "There are none."
