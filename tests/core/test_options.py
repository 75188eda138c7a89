"""One declaration gives an option's keyword, flag, check and name in messages."""

import inspect
import re
from pathlib import Path
from typing import Any, get_args

import click
import pytest

import lexspace
from lexspace.cli import app
from lexspace.core.options import declarations

COMMANDS = {name.replace("-", "_"): command for name, command in app.commands.items()}
COMMANDS |= {f"plot_{name}": command for name, command in COMMANDS.pop("plot").commands.items()}
FUNCTIONS = [f for name in lexspace.__all__ if inspect.isfunction(f := getattr(lexspace, name))]
RING = [("a", "b"), ("b", "c"), ("c", "d"), ("d", "a")]


@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_has_the_options_of_its_function(name):
    function, command = getattr(lexspace, name), COMMANDS[name]
    flags = {
        p.name
        for p in command.get_params(click.Context(command))
        if isinstance(p, click.Option) and not p.is_eager
    }
    parameters = inspect.signature(function).parameters
    assert set(declarations(function)) == set(command.declared) <= flags
    assert flags - {"as_json", "output", "file", "files"} <= set(parameters)
    for option, declared in declarations(function).items():
        assert parameters[option].default in (None, declared.details.default)
        assert f"{option}: {declared.details.help}" in function.__doc__


@pytest.mark.parametrize("function", FUNCTIONS, ids=lambda function: function.__name__)
def test_no_public_signature_takes_anything(function):
    for parameter in inspect.signature(function).parameters.values():
        assert parameter.kind is not parameter.VAR_KEYWORD
        assert Any not in (parameter.annotation, *get_args(parameter.annotation)), parameter


def test_only_the_command_line_spells_flags():
    package = Path(lexspace.__file__).parent
    sources = (path for path in package.rglob("*.py") if path.parent.name != "cli")
    flag = re.compile(r"""(?<![-\w])--(?!help)[a-z]""")
    assert [path.name for path in sources if flag.search(path.read_text("utf-8"))] == []


@pytest.mark.parametrize(
    ("keywords", "in_python", "flags", "in_shell"),
    [
        ({"max_words": 1}, "max_words must be at least 2", ["--max-words", 1], "--max-words must"),
        (
            {"window": 2},
            "not take window=",
            ["--window", 2],
            "not take --window: choose another with --method",
        ),
        (
            {"method": "glove"},
            "method must be one of katz,",
            ["--method", "glove"],
            "--method must",
        ),
        (
            {"preset": "paper", "nodes": "concepts"},
            "add words_only=False",
            ["--preset", "paper", "--nodes", "concepts"],
            "add --with-concepts",
        ),
    ],
)
def test_a_message_names_an_option_as_its_user_types_it(
    cli, tmp_path, keywords, in_python, flags, in_shell
):
    terms = Path(__file__).parents[2] / "docs" / "examples" / "instruments-1.obo"
    assert in_shell in cli("embed", terms, "-o", tmp_path / "out.vec", *flags).stderr
    with pytest.raises(lexspace.OptionError, match=in_python):
        lexspace.embed(terms, **keywords)


def test_an_option_of_the_vector_file_goes_by_its_prefixed_name(cli, tmp_path):
    (path := tmp_path / "v.vec").write_bytes("2 2\nthé 1 0\ntea 1 1\n".encode("latin-1"))
    assert "--vectors-encoding latin-1" in cli("neighbors", path, "tea").stderr
    with pytest.raises(lexspace.InputError, match="vectors_encoding='latin-1'"):
        lexspace.neighbors(path, "tea")
    assert lexspace.neighbors(path, "tea", vectors_encoding="latin-1")[0][0] == "thé"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"glosses": "no"}, "glosses must be True or False"),
        ({"blend": 1}, "blend must be at least 0 and below 1, not 1"),
        ({"blend": "0.5"}, "blend must be a number"),
        ({"anchors": "some"}, "anchors must be a whole number or all"),
        ({"relations": 3}, "relations must be a list"),
        ({"sheet": 1}, "sheet must be text"),
        ({"decay": 0}, "counts no paths"),
    ],
)
def test_a_value_is_checked_against_its_declaration(options, message):
    with pytest.raises(lexspace.OptionError, match=message):
        lexspace.embed(RING, **options)


def test_a_misspelled_keyword_is_a_type_error():
    with pytest.raises(TypeError, match=r"embed\(\) got an unexpected keyword argument 'dims'"):
        lexspace.embed(RING, dims=2)


def test_none_leaves_an_option_to_the_preset():
    step = lexspace.embed(RING, preset="paper", decay=None, blend=0.25).provenance.steps[0]
    assert (step.options["decay"], step.options["blend"]) == (0.75, 0.25)


@pytest.mark.parametrize("method", ["katz", "walk", "sme"])
def test_provenance_holds_the_values_that_repeat_the_run(method, tmp_path):
    links = [(f"w{n}", f"w{(n * k + 1) % 40}") for n in range(40) for k in (1, 7)]
    lexspace.embed(links, method=method, dim=4, threads=1).save(tmp_path / "v.safetensors")
    first = lexspace.load_vectors(tmp_path / "v.safetensors")
    [step] = first.provenance.steps
    assert step.version == lexspace.__version__
    assert [name for name, value in step.options.items() if value is None] == ["max_words"]
    again = lexspace.embed(links, method=step.operation, threads=1, **step.options)
    assert (again.matrix == first.matrix).all()
