# `yudo build --slurm`. The shards of long studies go to the queue, and every other job runs where you start the build.
# Put your account and partition in the course's profiles/default/profile.yaml, which overrides this file.
executor: slurm
jobs: 100
# A shared file system may show a node's output late.
latency-wait: 60
# Nodes fail and jobs are pre-empted. One failure does not stop the other shards, whose results are kept.
keep-going: true
slurm-init-seconds-before-status-checks: 10
