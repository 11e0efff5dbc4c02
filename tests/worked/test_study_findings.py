"""What a study's page says, against what theory knows of the study."""

from worked.pages import study_markdown

import yudo


def page(folder, populations, n, **study):
    text = study_markdown(yudo.simulate(populations, n, **study).to_dict(), folder)
    return " ".join(text.replace("\\", "").split())


def test_a_change_of_places_is_found_between_the_right_values(tmp_path):
    text = page(tmp_path, "normal(0, 1) + [0, 0.02, 0.3, 0.4] * normal(0, 3)", 20, replicates=4000)
    assert "The two change places between share = 0.02 and 0.3." in text
    assert "No bias" in text


def test_a_bias_is_named_with_its_sign(tmp_path):
    text = page(tmp_path, "normal", 4, estimators="variance,variance_n", replicates=4000)
    assert "**variance_n** is biased, by as much as −0.2" in text
    assert "**variance** is biased" not in text
    assert "**variance_n** has a smaller MSE than **variance**." in text


def test_estimators_of_different_quantities_are_not_compared(tmp_path):
    text = page(tmp_path, ["exponential", "uniform"], 15, replicates=2000)
    assert "**median** has a larger MSE than **mean**." in text
    assert "This leaves out the cases" in text


def test_a_population_that_never_varies_shows_no_bias(tmp_path):
    text = page(tmp_path, "bernoulli([0, 1])", 5, replicates=100)
    assert "No bias" in text
    assert "×10" not in text


def test_a_study_in_which_no_sample_has_an_estimate(tmp_path):
    text = page(tmp_path, "normal", 1, estimators="mle", replicates=100)
    assert "| mle: mean | 0 | 100 |" in text
    assert "![" not in text
