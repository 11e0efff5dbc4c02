"""From files, DataFrames and arrays to the one sample type."""

from yudo.samples.read import Columns, read_columns, read_sample
from yudo.samples.sample import Array, Classes, Sample, Source

__all__ = ["Array", "Classes", "Columns", "Sample", "Source", "read_columns", "read_sample"]
