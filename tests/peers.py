"""gensim, as a peer and for the real files that it ships. Without it, a test that asks skips."""

import pytest


def gensim(module="models"):
    return pytest.importorskip(f"gensim.{module}", reason="needs gensim: run .ci/install-gensim")


def gensim_file(name):
    return gensim("test.utils").datapath(name)
