"""A handout's figures and Markdown, made in this process without Snakemake or Quarto."""

import contextlib

from yudo import plain_json
from yudo.figures.catalogue import draw_all
from yudo.publishing import results
from yudo.publishing.handouts.example import ExamplePage
from yudo.publishing.handouts.study import StudyPage
from yudo.publishing.labels import load_labels


@contextlib.contextmanager
def page_about(name, result, folder):
    labels = load_labels("en")
    (folder / "result.json").write_text(plain_json.dumps(result), encoding="utf-8")
    draw_all(name, result, {"en": labels["figures"]}, folder / "figures")
    about = {"title": "x", "description": "", "source": ""}
    use = {"file": "result.json", "figures": "figures/en", "instructor_only": False, "about": about}
    results.activate(results.Context(folder, "en", {name: use}, labels["text"], name, []))
    with contextlib.chdir(folder):
        yield results.result()


def study_markdown(result, folder):
    with page_about("studies/x", plain_json.loads(plain_json.dumps(result)), folder) as subject:
        page = StudyPage(subject)
        parts = [page.findings(), page.design(), page.efficiency(), page.quantiles(), page.troubles(), page.theory()]
        return "\n\n".join([*parts, page.intervals(), *map(page.figure, ("by_n", "by_parameter", "histograms"))])


def example_markdown(result, folder):
    with page_about("examples/x", result, folder) as subject:
        page = ExamplePage(subject)
        parts = (page.findings, page.data, page.likelihood, page.refusals, page.families, page.charts, page.comparisons)
        return "\n\n".join(part() for part in parts)
