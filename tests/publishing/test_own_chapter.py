"""What instructors write in a chapter of their own, beyond what the shipped chapters use."""

import re

import pytest
from courses import REPOSITORY, Course
from lxml import html

OWN = """---
title: Own
bibliography: references.bib
---

```{python}
#| echo: false
import pandas as pd
from IPython.display import Markdown, display

print("first")
display(Markdown("**second**"))
print("third")
pd.DataFrame({"fourth": [41, 42]})
```

```{python}
#| label: fig-own
#| fig-cap: A line.
#| fig-alt: A rising line.
import matplotlib.pyplot as plt

plt.plot([1, 2])
```

```{python}
#| echo: false
"silenced";
```

@fig-own has `{python} 6 * 7``{python} "kg"` [@fisher].

```{python}
#| echo: false
#| output: asis
print("## Computed heading")
```
"""


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    kicks = {"data": "data/horse_kicks.csv", "count": "corps_years", "families": ["poisson"]}
    course = Course.small(tmp_path_factory.mktemp("own"), chapters=["own", "manual"], examples={"kicks": kicks})
    course.write("reports/en/own.qmd", OWN)
    course.write("reports/en/references.bib", "@book{fisher, author={Fisher, R. A.}, title={Methods}, year={1925}}")
    manual = (REPOSITORY / "docs/chapters.md").read_text(encoding="utf-8")
    course.write("reports/en/manual.qmd", re.search(r"````markdown\n(.*?)````", manual, re.DOTALL)[1])
    course.build()
    return course


def test_a_cell_s_outputs_come_as_in_jupyter(course):
    for text in (course.html("en/own"), course.pdf("en/own")):
        assert re.search(r"first\s*second\s*third\s*fourth", text)
        assert "Out[" not in text and "Line2D" not in text and "silenced" not in text
    page = html.fromstring(course.files()["en/own.html"].decode())
    assert "42" in page.xpath("//table//td/text()")
    assert page.xpath("//img/@alt") == ["A rising line."]
    assert "Computed heading" in page.find(".//main//h2").text_content()


def test_references_and_touching_values(course):
    for text in (course.html("en/own"), course.pdf("en/own")):
        assert "Figure 1.1 has 42kg (Fisher 1925)" in text


def test_the_chapter_in_the_manual_builds(course):
    assert "There are 200 observations" in course.html("en/manual")
    assert "Deaths were rare" not in course.html("en/manual")
    assert "Deaths were rare" in course.html("en/manual", "instructor")
