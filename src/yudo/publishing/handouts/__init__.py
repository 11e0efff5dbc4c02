"""The parts of the generated handouts that depend on the results. Their words are in labels.yaml."""
