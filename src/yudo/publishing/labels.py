"""The words that yudo itself puts on pages and figures."""

from pathlib import Path
from typing import Any

from yudo.errors import YudoError, did_you_mean
from yudo.shipped import SHIPPED
from yudo.yaml_file import line_of, read_yaml


def load_labels(language: str) -> dict[str, dict[str, Any]]:
    """The course's own, over the ones that come with yudo, so that a newer release never finds one missing."""
    own = Path("reports", language, "labels.yaml")
    labels = read_yaml(SHIPPED / "reports/en/labels.yaml")
    for path in (SHIPPED / own, own):
        for section, words in ((read_yaml(path) if path.is_file() else None) or {}).items():
            if section not in labels or not isinstance(words, dict):
                hint = did_you_mean(section, labels)
                raise YudoError(f"{path}, line {line_of(path, [section])}: '{section}' is no section. {hint}")
            for key in words.keys() - labels[section].keys():
                if section == "figures" and key.startswith("column_"):
                    continue  # the axis title for a column of the course's own data
                hint = did_you_mean(key, labels[section])
                raise YudoError(f"{path}, line {line_of(path, [section, key])}: there is no label '{key}'. {hint}")
            labels[section] |= words
    return labels
