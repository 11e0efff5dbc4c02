import pytest

from yudo.samples import read_sample


@pytest.fixture
def read(tmp_path):
    """Read a file written from text in which `|` ends a line."""

    def read_text(text, saved_as="utf-8", **options):
        path = tmp_path / "data.csv"
        path.write_bytes(text.replace("|", "\n").encode(saved_as))
        return read_sample(path, **options)

    return read_text
