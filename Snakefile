# Builds the course that config/course.yaml describes. The rules come with yudo, so upgrading yudo upgrades them.
from yudo.shipped import SHIPPED


include: SHIPPED / "workflow/rules/common.smk"  # checks the config, and plans every job
include: SHIPPED / "workflow/rules/results.smk"  # data and seeds -> fits, simulations, figures
include: SHIPPED / "workflow/rules/pages.smk"  # chapters -> notebooks -> HTML and PDF -> the site
include: SHIPPED / "workflow/rules/exports.smk"  # on request: a zip of the site; PNGs and a workbook


rule all:
    default_target: True
    input:
        published("student", "instructor"),
