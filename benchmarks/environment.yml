# R, the peer in the benchmarks. Nothing else in yudo needs it.
name: yudo-peers
channels:
  - conda-forge
  - nodefaults
dependencies:
  - r-base
  - r-fitdistrplus
