import csv
import json
import logging
from statistics import fmean, stdev

import known_graphs
import numpy as np
import pytest

import lexspace
from lexspace.core.sets import PairSet
from lexspace.paper import cells, experiment, formats, published

WORDS = [f"{group}{number}" for group in "abcd" for number in range(15)]


def rated_pairs(name):
    """Words of one group are alike; one pair in 41 is unknown."""
    random = np.random.default_rng(list(name.encode()))
    first, second = random.choice(WORDS, (2, 40)).tolist()
    ratings = [(a[0] == b[0]) + random.random() / 10 for a, b in zip(first, second, strict=True)]
    return PairSet(name, [*first, "unknown"], [*second, "a0"], np.array([*ratings, 0]))


@pytest.fixture
def reproduce(tmp_path, monkeypatch):
    """The experiment on tiny graphs and test sets, without the slow figure."""
    monkeypatch.setattr(experiment, "load_pairs", rated_pairs)
    monkeypatch.setattr(formats, "_FIGURES", ())
    monkeypatch.setitem(experiment.SHORT_SCHEDULE["sme"], "batches", 2)
    monkeypatch.setitem(experiment.SHORT_SCHEDULE["walk"], "walks", 1000)

    def run(folder="out", **options):
        graphs = {"wordnet": known_graphs.planted(), "swow": known_graphs.norms()}
        return lexspace.reproduce(
            tmp_path / folder, **{**graphs, "seeds": 2, "threads": 1, **options}
        )

    return run


def scores(reproduction):
    return [record.score for record in reproduction.records() if record.seeds]


def test_published_means():
    columns = [
        *(c for graph in published.GRAPHS.values() for c in graph.values()),
        *published.TEXT.values(),
    ]
    means = [round(fmean(column.scores), 1) for column in columns]
    assert means == [43.4, 47.7, 54.9, 73.1, 82.2, 81.2, 59.0, 64.8, 73.1]


def test_the_tables_hold_what_embed_and_evaluate_give(reproduce, tmp_path):
    reproduction = reproduce()
    with (tmp_path / "out/tables.csv").open(encoding="utf-8") as file:
        rows = {(row["graph"], row["method"], row["set"]): row for row in csv.DictReader(file)}
    changes = experiment.SHORT_SCHEDULE["walk"]
    runs = [
        lexspace.embed(known_graphs.planted(), method="walk", preset="paper", seed=seed, **changes)
        for seed in (0, 1)
    ]
    direct = [lexspace.evaluate(vectors, rated_pairs("rg65")).mean() for vectors in runs]
    row = rows["wordnet", "walk", "RG-65"]
    assert float(row["score"]) == pytest.approx(fmean(direct), abs=1e-3)
    assert float(row["deviation"]) == pytest.approx(stdev(direct), abs=1e-3)
    assert (row["published"], row["published_deviation"]) == ("77.5", "0.95")
    assert (row["coverage"], row["published_coverage"], row["seeds"]) == ("0.9756", "0.98", "2")
    assert rows["swow", "katz", "Mean"]["seeds"] == "1"
    assert len(rows) == 7 * (3 + 3 + 3)

    ours = f"{fmean(direct):.1f} ± {stdev(direct):.1f}"
    markdown = (tmp_path / "out/tables.md").read_text("utf-8")
    assert f"| {ours} | 77.50 ± 0.95 | 97.5% | 98.0% |" in markdown
    assert "short schedule" in markdown
    assert ours.replace("±", r"$\pm$") in (tmp_path / "out/tables.tex").read_text("utf-8")
    assert ours in str(reproduction)
    assert ours in reproduction._repr_html_()


def test_finished_cells_are_reused_until_the_data_changes(reproduce, tmp_path, monkeypatch, caplog):
    embed, calls = cells.embed, []

    def interrupted_once(*arguments, **options):
        calls.append(options["seed"])
        if len(calls) == 3:
            raise KeyboardInterrupt
        return embed(*arguments, **options)

    monkeypatch.setattr(cells, "embed", interrupted_once)
    with pytest.raises(KeyboardInterrupt):
        reproduce(methods=["walk"])
    assert not (tmp_path / "out/tables.md").exists()
    with caplog.at_level(logging.INFO, "lexspace"):
        assert scores(reproduce(methods=["walk"])) == scores(reproduce(methods=["walk"]))
        next((tmp_path / "out/cells").iterdir()).write_text("{")
        reproduce(methods=["walk"])
        reproduce(methods=["walk"], seeds=1, wordnet=known_graphs.components())
    counts = [line.split()[1:5:3] for line in caplog.messages if line.startswith("Cells")]
    assert counts == [["2", "2"], ["4", "0"], ["3", "1"], ["1", "1"]]


def test_full_takes_the_preset_as_it_is(reproduce, monkeypatch, tmp_path):
    embed, asked = cells.embed, []

    def one_short_epoch(lexicon, **options):
        asked.append(options)
        return embed(lexicon, **options, epochs=1, batches=2)

    reproduce(methods=["sme"], seeds=1)
    monkeypatch.setattr(cells, "embed", one_short_epoch)
    assert "the paper's schedule." in str(reproduce(methods=["sme"], seeds=1, full=True))
    assert [set(each) for each in asked] == [
        {"method", "preset", "seed", "device", "checkpoint"}
    ] * 2
    assert {path.suffix for path in (tmp_path / "out/cells").iterdir()} == {".json"}


def test_stand_ins_are_labelled(reproduce, monkeypatch):
    stand_in = {"usf": known_graphs.norms(), "eat": known_graphs.norms()}
    monkeypatch.setattr(experiment, "load_lexicon", lambda source: stand_in.get(source, source))
    text = str(reproduce(swow=None, methods=["katz"]))
    for expected in ("USF, standing in", "EAT, standing in", "SWOW was not run", "Without those"):
        assert expected in text


def test_links_of_rated_pairs_are_removed_in_both_directions():
    lexicon = known_graphs.word_graph([("a", "b"), ("b", "a"), ("b", "c")])
    left = experiment.without_pairs(lexicon, PairSet("s", ["a", "c"], ["b", "x"], np.ones(2))).edges
    assert (left.heads.tolist(), left.tails.tolist()) == ([1], [2])


def test_names_of_text_vectors_stay_text_and_the_figure_is_drawn(reproduce, tmp_path, monkeypatch):
    monkeypatch.setattr(formats, "_FIGURES", ("figure.svg",))
    vectors = lexspace.Vectors(WORDS, np.repeat(np.eye(4), 15, axis=0))
    reproduction = reproduce(methods=["katz"], text={"=a_b|<i>$": vectors})
    expected = lexspace.evaluate(vectors, rated_pairs("simlex999")).mean()
    assert reproduction.tables()[-1][0][1] == f"{expected:.1f}"
    escaped = {
        "tables.csv": "'=a_b|<i>$",
        "tables.md": r"=a\_b\|\<i\>\$",
        "tables.tex": r"=a\_b\textbar{}\textless{}i\textgreater{}\$",
        "figure.svg": "=a_b|&lt;i&gt;$",
    }
    for name, text in escaped.items():
        assert text in (tmp_path / "out" / name).read_text("utf-8")


def test_mistakes_are_reported_before_any_cell_runs(reproduce, tmp_path):
    (tmp_path / "file").touch()
    mistakes = {
        "cannot make the folder": {"folder": "file"},
        "needs association norms": {"swow": known_graphs.planted()},
        "no such file": {"text": [tmp_path / "missing.vec"]},
        "methods must be one of": {"methods": ["glove"]},
    }
    for message, options in mistakes.items():
        with pytest.raises(lexspace.LexspaceError, match=message):
            reproduce(**options)
    assert not list(tmp_path.rglob("*.json"))


def test_the_command(reproduce, cli, tmp_path):
    links = known_graphs.planted_links()
    edges, swow = tmp_path / "edges.tsv", tmp_path / "swow.csv"
    edges.write_text("head\ttail\n" + "".join(f"{a}\t{b}\n" for a, b in links))
    swow.write_text("cue,R1,R2,R3\n" + "".join(f"{a},{b},NA,NA\n{b},{a},NA,NA\n" for a, b in links))
    options = "--methods katz --threads 1 --json".split()  # noqa: SIM905
    result = cli("reproduce", "--wordnet", edges, "--swow", swow, "-o", tmp_path / "out", *options)
    means = {r["graph"]: r["score"] for r in json.loads(result.stdout) if r["set"] == "Mean"}
    assert means["wordnet"] > 40
    assert means["swow"] > 40


@pytest.mark.slow
def test_processes_and_a_cluster_give_the_same_scores(reproduce):
    distributed = pytest.importorskip("distributed")
    alone = scores(reproduce("alone"))
    assert scores(reproduce("processes", threads=2)) == pytest.approx(alone, abs=0.1)
    with distributed.LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    ) as cluster:
        on_cluster = reproduce("cluster", scheduler=cluster.scheduler_address)
    assert scores(on_cluster) == pytest.approx(alone, abs=0.1)
