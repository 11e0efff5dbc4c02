"""The numbers behind the chapters. Each lesson has a `compute`, and gives None for a part whose premise is gone."""
