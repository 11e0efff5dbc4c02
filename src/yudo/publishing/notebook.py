"""The Jupyter notebook format."""

from typing import Any


def notebook_of(cells: list[dict[str, Any]], metadata: dict[str, Any]) -> dict[str, Any]:
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}
    numbered = [cell | {"id": f"cell-{index}", "metadata": {}} for index, cell in enumerate(cells)]
    return {"nbformat": 4, "nbformat_minor": 5, "metadata": kernel | metadata, "cells": numbered}


def students_notebook(title: str, programs: list[str]) -> dict[str, Any]:
    """A chapter's listings, which hold their own data and so run anywhere."""
    cells = [{"cell_type": "code", "execution_count": None, "source": code, "outputs": []} for code in programs]
    return notebook_of([{"cell_type": "markdown", "source": f"# {title}"}, *cells], {})
