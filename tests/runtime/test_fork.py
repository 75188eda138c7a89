"""Workers that `multiprocessing` forks, before and after polars has started its threads."""

import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="forks, as Linux does by default")

_SCRIPT = """
import multiprocessing, pathlib, subprocess, sys
import lexspace
pathlib.Path("links.csv").write_text("from,to\\na,b\\nb,c\\n")
pathlib.Path("v.vec").write_text("a 1 0\\nb 1 1\\n")
{parent}

def work():
    started = []
    sys.addaudithook(lambda event, _: event == "subprocess.Popen" and started.append(event))
    try:
        return {child}, len(started)
    except lexspace.LexspaceError as error:
        return type(error).__name__

with multiprocessing.get_context("fork").Pool(1) as pool:
    print(pool.apply_async(work).get(60))
"""
_READ = "len(lexspace.load_lexicon('links.csv').words)"
_LOADED = "vectors = lexspace.load_vectors('v.vec'); lexspace.load_lexicon('links.csv')"


@pytest.mark.parametrize(
    ("parent", "child", "expected"),
    [
        ("from lexspace import *", _READ, (3, 0)),
        (_LOADED, _READ, (3, 1)),
        ("import polars; polars.read_csv('links.csv').sort('to')", _READ, (3, 1)),
        (_LOADED, "vectors.neighbors('a').column('neighbor')", (["b"], 0)),
        (_LOADED, "vectors.save('w.vec') or len(open('w.vec').readlines())", (3, 1)),
        (_LOADED, "lexspace.load_lexicon('links.csv', columns=['x', 'y'])", "InputError"),
    ],
)
def test_a_worker_finishes_and_starts_a_process_only_for_polars(python, parent, child, expected):
    done = python(_SCRIPT.format(parent=parent, child=child), text=True)
    assert done.stdout.strip() == str(expected), done.stderr
