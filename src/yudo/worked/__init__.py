"""Worked examples and studies, made ready for their handouts."""
