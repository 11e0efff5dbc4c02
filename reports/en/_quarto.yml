# For `quarto render` and `quarto preview` in this folder, after a build. The pipeline does not read this file.
project:
  output-dir: _preview
metadata-files:
  - ../../results/authoring/en.yml
format:
  html:
    html-math-method: mathml
  typst: default
