# These have no declared output, so they run whenever they are asked for.


rule zip:
    """results/exports/course.zip: the student's edition, for a learning platform."""
    input:
        ancient(plan.markers[0]),
    log:
        "results/exports/zip.log",
    shell:
        command("export_zip.py")


rule slides:
    """results/exports/slides/: every figure as PNG, and every table in a workbook."""
    input:
        ancient(plan.markers[1]),
    log:
        "results/exports/slides.log",
    shell:
        command("export_slides.py")
