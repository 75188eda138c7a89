import json
import zlib

import numpy as np
import pytest
from graphs import stochastic, tiny_wordnet, unit

import lexspace
from lexspace.core.provenance import Source
from lexspace.graph.build import build_graph
from lexspace.methods.teacher import STEP_WEIGHTS, teach


class Hashing:
    source = Source("hashing")

    def read(self, texts):
        self.texts = texts
        rows = [np.random.default_rng(zlib.crc32(text.encode())).normal(size=12) for text in texts]
        return unit(np.array(rows, np.float32))


def test_the_teacher_reads_names_and_definitions_and_the_graph_smooths_them(monkeypatch):
    monkeypatch.setattr("lexspace.methods.teacher.RELIABILITY", {0: 0})
    lexicon, model = tiny_wordnet(), Hashing()
    vectors, graph = lexspace.embed(lexicon), build_graph(lexicon, {})
    taught, texts = teach(vectors, graph, model), model.texts
    assert {"car, auto: a motor vehicle with wheels", "WHO, health agency: an agency"} < set(texts)
    nodes = graph.lexicon.vocabulary.rows([*vectors.vocabulary.entries.ids, *vectors.keys])
    own = np.zeros((graph.size, 12))
    own[nodes] = model.read(texts)
    steps = stochastic(graph.matrix.toarray())
    total = own + STEP_WEIGHTS[0] * unit(steps @ own) + STEP_WEIGHTS[1] * unit(steps @ steps @ own)
    np.testing.assert_allclose(taught.matrix, unit(total)[nodes[-len(vectors) :]], atol=1e-5)


def test_the_teacher_reads_no_excluded_word():
    lexicon, model = tiny_wordnet(), Hashing()
    vectors = lexspace.embed(lexicon, exclude=["auto", "kingdom"])
    teach(vectors, build_graph(lexicon, {}, ["auto", "kingdom"]), model)
    assert not any("auto" in text or "kingdom" in text for text in model.texts)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """A tiny model with random weights, and a cache of its own."""
    library = pytest.importorskip("sentence_transformers", reason="needs the text-model extra")
    import transformers

    monkeypatch.setattr("lexspace.io.text_model.user_cache_path", lambda name: tmp_path / "cache")
    letters = "abcdefghijklmnopqrstuvwxyz"
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *letters, *(f"##{c}" for c in letters)]
    transformers.set_seed(0)
    config = transformers.BertConfig(
        vocab_size=len(pieces), hidden_size=16, num_hidden_layers=1, num_attention_heads=2
    )
    transformers.BertModel(config).save_pretrained(tmp_path / "bert")
    tokenizer = transformers.BertTokenizer({piece: at for at, piece in enumerate(pieces)})
    tokenizer.save_pretrained(tmp_path / "bert")
    library.SentenceTransformer(str(tmp_path / "bert")).save(str(tmp_path / "tiny"))
    return tmp_path / "tiny"


def test_a_models_vectors_are_cached_by_its_weights(folder, caplog):
    from safetensors.numpy import load_file, save_file

    def run():
        caplog.clear()
        with lexspace.show_progress():
            return lexspace.embed(tiny_wordnet(), text_model=folder, dim=8)

    first = run()
    assert "reads 23 texts" in caplog.text
    assert first.provenance.sources[-1].name == "tiny"
    assert "teacher" in [step.operation for step in first.provenance.steps]
    np.testing.assert_array_equal(run().matrix, first.matrix)
    assert "reads 0 texts" in caplog.text
    for part in (folder.parent / "cache").rglob("*.safetensors"):
        part.write_bytes(part.read_bytes()[:100])
    np.testing.assert_array_equal(run().matrix, first.matrix)
    weights = load_file(folder / "model.safetensors")
    save_file({name: 2 * each for name, each in weights.items()}, folder / "model.safetensors")
    run()
    assert "reads 23 texts" in caplog.text


@pytest.mark.parametrize("file", ["modules.json", "config.json"])
def test_a_models_own_code_never_runs(folder, file):
    (folder / "own.py").write_text(f"open({str(folder / 'ran')!r}, 'w').close()\nclass Own: ...\n")
    settings = json.loads((folder / file).read_text())
    if file == "modules.json":
        settings[1]["type"] = "own.Own"
    else:
        settings |= {
            "model_type": "own",
            "auto_map": dict.fromkeys(["AutoConfig", "AutoModel"], "own.Own"),
        }
    (folder / file).write_text(json.dumps(settings))
    with pytest.raises(lexspace.InputError, match="never runs"):
        lexspace.embed(tiny_wordnet(), text_model=folder)
    assert not (folder / "ran").exists()


def test_a_missing_folder_is_named(folder):
    with pytest.raises(lexspace.InputError, match="no such folder"):
        lexspace.embed(tiny_wordnet(), text_model=folder / "absent")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("all-MiniLM-L6-v2", ["dog", "cat", "bus", "train", "puppy", "tram"]),
        (
            "paraphrase-multilingual-MiniLM-L12-v2",
            ["cão", "gato", "ônibus", "trem", "cachorro", "metrô"],
        ),
    ],
)
def test_a_real_model_knows_what_the_graph_does_not(folder, name, words):
    links = [("hub", word) for word in words]
    try:
        vectors = lexspace.embed(links, text_model=name)
    except lexspace.InputError as error:
        pytest.skip(f"needs the Hugging Face hub: {error}")
    assert vectors.neighbors(words[0], 1, among=words).column("neighbor") == [words[4]]
