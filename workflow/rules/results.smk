rule fit:
    """A data file -> the estimates, intervals and tests of a lesson or a worked example."""
    input:
        planned("fit"),
    output:
        "results/fits/{job}.json",
    log:
        "results/logs/fit/{job}.log",
    conda:
        ENVIRONMENT
    shell:
        command("fit.py")


rule simulate:
    """The seed -> a lesson that needs no data."""
    input:
        planned("simulate"),
    output:
        "results/simulations/{job}.json",
    log:
        "results/logs/simulate/{job}.log",
    conda:
        ENVIRONMENT
    shell:
        command("simulate.py")


rule shard:
    """A share of one study's replicates -> their sums and histograms."""
    input:
        planned("shard"),
    output:
        "results/shards/{job}.npz",
    log:
        "results/logs/shard/{job}.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=1000,
        runtime=minutes_for_shard,
    shell:
        command("shard.py")


# The same for a study that is over before a cluster would have started it.
use rule shard as short_study with:
    wildcard_constraints:
        job=r".+/all-\w+",


ruleorder: short_study > shard


rule merge:
    """A study's shards -> its results, with Monte Carlo errors and theory."""
    input:
        planned("merge"),
    output:
        "results/studies/{job}.json",
    log:
        "results/logs/merge/{job}.log",
    conda:
        ENVIRONMENT
    shell:
        command("merge.py")


rule draw:
    """One result -> its figures, in every language."""
    input:
        planned("draw"),
    output:
        directory("results/figures/{job}"),
    log:
        "results/logs/draw/{job}.log",
    conda:
        ENVIRONMENT
    shell:
        command("draw.py")
