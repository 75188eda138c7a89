import pytest

from lexspace import load_lexicon


@pytest.fixture
def write(tmp_path):
    """Save text or bytes under a name, exactly as given."""

    def save(content, name="file.txt", encoding="utf-8"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
        return path

    return save


@pytest.fixture
def read(write):
    """Load a lexicon from text."""
    return lambda content, name="file.txt", **options: load_lexicon(write(content, name), **options)


@pytest.fixture(scope="session")
def triples():
    """A lexicon's edges as {(head, relation, tail): weight}."""

    def listed(lexicon):
        keys, edges = lexicon.vocabulary.keys, lexicon.edges
        columns = (edges.heads, edges.relations, edges.tails, edges.weights)
        rows = zip(*(column.tolist() for column in columns), strict=True)
        return {(keys[h], lexicon.relations[r].name, keys[t]): w for h, r, t, w in rows}

    return listed


@pytest.fixture(scope="session")
def kinds():
    return lambda lexicon: {relation.name: relation.kind.value for relation in lexicon.relations}


@pytest.fixture
def shared_wordnet(monkeypatch, wordnet):
    """Spare each test the reading of the bundled WordNet."""
    monkeypatch.setattr("lexspace.io.lexicons.load.read_bundled_wordnet", lambda: wordnet)
