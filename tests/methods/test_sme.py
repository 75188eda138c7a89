import logging

import known_graphs
import numpy as np
import pytest
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

import lexspace
from lexspace.core.lexicon import Edges
from lexspace.core.options import fill
from lexspace.graph.build import build_graph
from lexspace.graph.options import GraphOptions
from lexspace.linalg.rows import unit_rows
from lexspace.methods.sme import model
from lexspace.methods.sme.forms import FORMS
from lexspace.methods.sme.model import Model
from lexspace.methods.sme.options import SmeOptions
from lexspace.methods.sme.rows import add_rows
from lexspace.methods.sme.schedule import Schedule
from lexspace.methods.sme.triples import Batch, Triples

NODES, RELATIONS, DIM, SIZE, NEGATIVES = 9, 3, 5, 12, 2
each_form = pytest.mark.parametrize("form", ["linear", "bilinear"])
each_loss = pytest.mark.parametrize("loss", ["softmax", "margin"])


def embed(lexicon=None, **options):
    options = {"dim": 16, "threads": 1, **options}
    return lexspace.embed(lexicon or known_graphs.planted(), method="sme", **options)


def small_model(form, loss, optimizer="sgd"):
    random = np.random.default_rng(0)
    shapes = {"vectors": (NODES, DIM), **FORMS[form].shapes(RELATIONS, DIM)}
    state = {name: random.normal(0, 0.6, shape) for name, shape in shapes.items()}
    unit_rows(state["vectors"], out=state["vectors"])
    batch = Batch(
        random.integers(NODES, size=(1 + NEGATIVES, 2, SIZE)), random.integers(RELATIONS, size=SIZE)
    )
    options = fill(SmeOptions, {"form": form, "loss": loss, "optimizer": optimizer})
    return Model(state, options, Schedule(1, 1, SIZE, NEGATIVES, 0.01)), batch


def plain_score(state, head, relation, tail):
    """Bordes's definition, for NumPy arrays or PyTorch tensors."""

    def side(number, node):
        e, r = state["vectors"][node], state["relations"][relation]
        weights, bias = state["weights"][number], state["biases"][number, 0]
        if "relation_weights" in state:
            return e @ weights + r @ state["relation_weights"][number] + bias
        return r @ (e @ weights) + bias

    return side(0, head) @ side(1, tail)


def plain_loss(state, batch, loss, xp):
    total = 0
    for n, (head, tail, relation) in enumerate(zip(*batch.nodes[0], batch.relations, strict=True)):
        true, first = plain_score(state, head, relation, tail), n - n % (NEGATIVES + 1)
        heads, tails = batch.nodes[0, :, first : first + NEGATIVES + 1]
        if loss == "margin":
            tails, heads = batch.nodes[1:, :, n].T
        for false in (
            xp.stack([plain_score(state, each, relation, tail) for each in heads]),
            xp.stack([plain_score(state, head, relation, each) for each in tails]),
        ):
            if loss == "margin":
                total = total + (1 - true + false).clip(min=0).sum()
            else:
                total = total + xp.log(xp.exp(false).sum()) - true
    return total


def dense_gradients(sme, batch):
    rows, layers = sme.gradients(batch)
    vectors = np.zeros_like(sme.vectors)
    for each in rows:
        add_rows(vectors, *each)
    return {"vectors": vectors, **layers}


@each_form
@each_loss
def test_gradients_match_autograd(form, loss, monkeypatch):
    torch = pytest.importorskip("torch")
    monkeypatch.setattr(model, "_PART", 6)  # so that parts of a batch are added up
    sme, batch = small_model(form, loss)
    state = {name: torch.tensor(array, requires_grad=True) for name, array in sme.state.items()}
    plain_loss(state, batch, loss, torch).backward()
    gradients = dense_gradients(sme, batch)
    for name, tensor in state.items():
        np.testing.assert_allclose(gradients[name], tensor.grad.numpy(), atol=1e-9, err_msg=name)


@each_form
@each_loss
def test_gradients_match_finite_differences(form, loss):
    sme, batch = small_model(form, loss)
    for name, gradient in dense_gradients(sme, batch).items():
        nudge = np.random.default_rng(1).normal(0, 1e-7, gradient.shape)
        up, down = (
            plain_loss(sme.state | {name: sme.state[name] + sign * nudge}, batch, loss, np)
            for sign in (1, -1)
        )
        assert (up - down) / 2 == pytest.approx((gradient * nudge).sum(), rel=1e-5), name


def test_a_step_of_the_papers_recipe():
    sme, batch = small_model("linear", "margin")
    gradients = dense_gradients(sme, batch)
    rates = dict.fromkeys(gradients, 1 / max(SIZE, 250)) | {"vectors": 0.01, "relations": 0.01}
    expected = {name: sme.state[name] - rates[name] * gradients[name] for name in gradients}
    expected["vectors"] = unit_rows(expected["vectors"])
    sme.step(batch, done=0.5)
    for name, array in expected.items():
        np.testing.assert_allclose(sme.state[name], array, atol=1e-6, err_msg=name)


@each_form
def test_mean_rank_counts_the_nodes_that_score_higher(form):
    sme, batch = small_model(form, "margin")
    ranks = []
    for head, tail, relation in zip(*batch.nodes[0], batch.relations, strict=True):
        true = plain_score(sme.state, head, relation, tail)
        ranks.append(
            1 + sum(plain_score(sme.state, n, relation, tail) > true for n in range(NODES))
        )
        ranks.append(
            1 + sum(plain_score(sme.state, head, relation, n) > true for n in range(NODES))
        )
    assert sme.mean_rank(Edges.of(*batch.nodes[0], batch.relations)) == pytest.approx(
        np.mean(ranks)
    )


def triples_of(lexicon, **options):
    graph = build_graph(lexicon, GraphOptions())
    return Triples(graph, graph.ranked("words"), fill(SmeOptions, options), seed=0)


def pairs(heads, tails):
    return list(zip(heads.tolist(), tails.tolist(), strict=True))


def test_validation_takes_reverses_along_and_splits_no_component():
    triples = triples_of(known_graphs.components(), validation=0.2)
    training, held = triples.training, triples.validation
    assert len(held) / (len(held) + len(training)) == pytest.approx(0.2, abs=0.01)
    assert not set(pairs(held.tails, held.heads)) & set(pairs(training.heads, training.tails))
    links = csr_array((training.weights, (training.heads, training.tails)), (triples.size,) * 2)
    assert connected_components(links)[0] == 19


@pytest.mark.parametrize(("at_once", "rounds"), [(10**6, 1), (1, 2)])
def test_an_epoch_of_the_margin_loss_is_each_triple_once(monkeypatch, at_once, rounds):
    monkeypatch.setattr("lexspace.methods.sme.triples._DRAWS_AT_ONCE", at_once)
    triples = triples_of(known_graphs.uneven_weights(), loss="margin", two_hop=0)
    arcs = triples.training
    drawn = [each.nodes[0] for each in triples.draw(2, len(arcs) // 2, 1, np.random.default_rng(0))]
    assert len(drawn) == rounds
    assert sorted(pairs(*np.hstack(drawn))) == sorted(pairs(arcs.heads, arcs.tails))


def test_two_hop_triples_join_neighbours_of_neighbours():
    ring = known_graphs.word_graph([(str(n), str((n + 1) % 20)) for n in range(20)])
    triples = triples_of(ring, two_hop=0.5)
    (drawn,) = triples.draw(10, 400, 0, np.random.default_rng(0))
    is_longer, gaps = drawn.relations == 1, (np.subtract(*drawn.nodes[0])) % 20
    assert (set(gaps[is_longer]), set(gaps[~is_longer])) == ({2, 18}, {1, 19})
    assert is_longer.mean() == pytest.approx(0.25, abs=0.03)  # half of the second hops turn back


@each_form
@each_loss
@pytest.mark.parametrize("optimizer", ["adagrad", "sgd"])
def test_every_combination_learns_the_groups(form, loss, optimizer):
    vectors = embed(form=form, loss=loss, optimizer=optimizer)
    unit, groups = unit_rows(vectors.matrix), np.array([key[0] for key in vectors.keys])
    nearest = (unit @ unit.T - 2 * np.eye(len(unit))).argmax(axis=1)
    assert (groups[nearest] == groups).mean() > 0.9


def test_the_best_epoch_is_kept(monkeypatch, caplog):
    seen = []

    def mean_rank(self, triples):
        seen.append(self.vectors.copy())
        return [9.0, 4.0, 7.0][len(seen) - 1]

    monkeypatch.setattr(Model, "mean_rank", mean_rank)
    with caplog.at_level(logging.INFO, "lexspace"):
        vectors = embed(validation=0.1, epochs=5, check_every=2)
    np.testing.assert_array_equal(vectors.matrix, seen[1])
    assert "Kept epoch 4: mean rank 4.0 of 60" in caplog.text


@each_loss
def test_an_interrupted_run_resumes_to_the_same_result(loss, tmp_path, monkeypatch, caplog):
    options = {"loss": loss, "epochs": 6, "batches": 4, "validation": 0.1}
    whole, path, step = embed(**options), tmp_path / "run.checkpoint", Model.step

    def interrupted(self, batch, done):
        if done > 0.55:
            raise KeyboardInterrupt
        step(self, batch, done)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Model, "step", interrupted)
        embed(checkpoint=path, **options)
    with caplog.at_level(logging.INFO, "lexspace"):
        np.testing.assert_array_equal(embed(checkpoint=path, **options).matrix, whole.matrix)
    assert "Resuming after epoch" in caplog.text
    monkeypatch.delattr(Model, "step")
    np.testing.assert_array_equal(embed(checkpoint=path, **options).matrix, whole.matrix)


@pytest.mark.parametrize(
    "change", [{"seed": 1}, {"dim": 8}, {"rate": 0.5}, {"lexicon": known_graphs.norms()}]
)
def test_a_checkpoint_of_another_run_is_refused_and_kept(change, tmp_path):
    path = tmp_path / "run.checkpoint"
    embed(epochs=1, checkpoint=path)
    stored = path.read_bytes()
    with pytest.raises(lexspace.InputError, match="other data or options"):
        embed(epochs=1, checkpoint=path, **change)
    assert path.read_bytes() == stored


def test_other_files_are_not_taken_for_checkpoints(tmp_path):
    embed(epochs=1).save(tmp_path / "vectors.safetensors")
    (tmp_path / "notes.txt").write_text("precious")
    for name in ("vectors.safetensors", "notes.txt"):
        with pytest.raises(lexspace.InputError, match=r"is not a.* SME checkpoint"):
            embed(checkpoint=tmp_path / name)
    assert (tmp_path / "notes.txt").read_text() == "precious"


def test_threads_do_not_change_the_result(monkeypatch):
    monkeypatch.setattr(model, "_PART", 16)
    one, two = (embed(epochs=2, negatives=7, threads=threads) for threads in (1, 2))
    np.testing.assert_allclose(one.matrix, two.matrix, atol=1e-5)


@each_form
@each_loss
def test_a_gpu_agrees_with_the_cpu(form, loss):
    if not pytest.importorskip("cupy").cuda.is_available():
        pytest.skip("needs a CUDA device")
    optimizer = "sgd" if loss == "margin" else "adagrad"
    options = {"form": form, "loss": loss, "optimizer": optimizer, "epochs": 3, "validation": 0.1}
    cpu, gpu = (embed(known_graphs.norms(), device=d, **options) for d in ("cpu", "cuda"))
    np.testing.assert_allclose(gpu.matrix, cpu.matrix, atol=1e-3)


@pytest.mark.parametrize(
    "bad",
    [{"form": "cubic"}, {"loss": "l2"}, {"optimizer": "adam"}, {"epochs": 0}, {"rate": -1},
     {"negatives": 1.5}, {"batches": 0}, {"validation": 0.9}, {"check_every": 0}, {"two_hop": 2}],
)  # fmt: skip
def test_bad_options_are_named(bad):
    with pytest.raises(lexspace.OptionError, match=f"^{next(iter(bad))} must be"):
        embed(**bad)


def test_divergence_is_an_error():
    with pytest.raises(lexspace.OptionError, match="diverged"):
        embed(optimizer="sgd", rate=100)
