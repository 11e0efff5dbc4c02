# The one file that describes the course. docs/config.md lists every key.
format: 1

# Words for readers are plain text: one for all languages, or one for each.
title:
  en: Estimation and Maximum Likelihood
  ja: 推定と最尤法
description:
  en: Handouts for students who know calculus and basic probability.
  ja: 微積分と確率の基礎を学んだ学生のための講義資料。
# author: Your name

languages: [en] # each has a folder under reports/
paper: a4 # or letter
seed: 1 # for every simulation and bootstrap
replicates: 10000 # for the chapters' simulations, and for a study that does not say

# Files in reports/<language>/, without .qmd, in the order of the course.
chapters:
  - likelihood
  - maximum-likelihood
  - information
  - estimators
  - efficiency
  - censored-counts
  - optimisation
  - uncertainty
  - glossary

# Solutions are in results/instructor/ only. Those of a chapter named here go to the students too.
release_solutions: []

# The data that the chapters are written around. Edit a file, or name another, and the chapters follow.
lessons:
  bulbs: {data: data/bulbs.csv}
  two_points: {data: data/two_points.csv, known_sd: 10}
  stopping: {data: data/stopping_distance.csv}
  caries: {data: data/caries.csv, count: children}
  newcomb: {data: data/newcomb_light.csv}
  five_peaks: {data: data/five_peaks.csv}

examples:

studies:
