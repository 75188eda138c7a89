import subprocess
import sys

import pytest


@pytest.fixture
def python(tmp_path):
    """Run code in a new interpreter, in an empty folder."""

    def run(code, *arguments, **settings):
        settings = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | settings
        command = [sys.executable, "-c", code, *map(str, arguments)]
        return subprocess.run(command, cwd=tmp_path, timeout=120, check=False, **settings)

    return run


@pytest.fixture
def command(python):
    return lambda *arguments, **settings: python("import lexspace.__main__", *arguments, **settings)
