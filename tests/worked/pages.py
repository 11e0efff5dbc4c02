"""A handout's figures and Markdown, made in this process without Snakemake or Quarto."""

import contextlib

from yudo import plain_json
from yudo.figures.catalogue import draw_all
from yudo.publishing import results
from yudo.publishing.handouts.example import ExamplePage
from yudo.publishing.labels import load_labels


def example_markdown(result, folder):
    labels = load_labels("en")
    (folder / "result.json").write_text(plain_json.dumps(result), encoding="utf-8")
    draw_all("examples/x", result, {"en": labels["figures"]}, folder / "figures")
    about = {"title": "x", "description": "", "source": ""}
    use = {"file": "result.json", "figures": "figures/en", "instructor_only": False, "about": about}
    results.activate(results.Context(folder, "en", {"examples/x": use}, labels["text"], "examples/x", []))
    with contextlib.chdir(folder):
        page = ExamplePage(results.result())
        parts = (page.findings, page.data, page.likelihood, page.refusals, page.families, page.charts, page.comparisons)
        return "\n\n".join(part() for part in parts)
