import pytest

from loregraph.analytics.concepts.lexicon import build_lexicon
from loregraph.analytics.concepts.stored import lexicon_rows
from loregraph.loaders.concepts.wordnet import read_wordnet


@pytest.fixture(scope="session")
def lexicon(small_wordnet):
    return build_lexicon(lexicon_rows(*read_wordnet(small_wordnet)))


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write
