"""The figures of each lesson, listed in its FIGURES. A figure is None if the data leave nothing to draw."""
