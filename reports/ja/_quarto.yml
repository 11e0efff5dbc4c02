# ビルドのあと、このフォルダで `quarto render` や `quarto preview` を使うための設定。パイプラインはこのファイルを読まない。
project:
  output-dir: _preview
metadata-files:
  - ../../results/authoring/ja.yml
format:
  html:
    html-math-method: mathml
  typst: default
