"""The examples in the README and the manual, run on the demo's store."""

import re
import shlex

import pytest
import typer
from consoles import assert_prints, steps_of

from loregraph.cli.main import app
from support import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
# Commands that change or stop a store are only parsed, and so is a whole block that has one: what
# follows it asks about files that the reader brings.
ONLY_PARSED = set(
    "load enrich fetch train serve mcp demo remove stop backup restore eval aside correct".split()
)


def blocks(language):
    return [
        pytest.param(text, id=f"{page.name}:{number}")
        for page in PAGES
        for number, text in enumerate(
            re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.S | re.M)
        )
    ]


@pytest.fixture(autouse=True)
def _as_a_user(demo, monkeypatch, tmp_path):
    monkeypatch.setenv("LOREGRAPH_STORE", demo.store.location)
    monkeypatch.chdir(tmp_path)


def parse(arguments):
    """The command's names, once its options are known to be valid."""
    command, context, names = typer.main.get_command(app), None, []
    while hasattr(command, "commands"):
        at = next(n for n, word in enumerate(arguments) if word in command.commands)
        context = command.make_context("loregraph", arguments[: at + 1], context)
        names.append(arguments[at])
        command, arguments = command.commands[arguments[at]], arguments[at + 1 :]
    command.make_context(names[-1], arguments, context)
    return names


@pytest.mark.parametrize(
    "block", [block for block in blocks("sh") if re.search("^loregraph ", block.values[0], re.M)]
)
def test_commands(block, capfd):
    lines = (shlex.split(part, comments=True) for part in re.split(r"\n|&&", block.replace("\\\n", "")))
    commands = [words[1:] for words in lines if words[:1] == ["loregraph"]]
    if not {name for command in commands for name in parse(command)} & ONLY_PARSED:
        for command in commands:
            assert not app(command, standalone_mode=False)
            said = capfd.readouterr()
            assert said.out.strip() and "No results" not in said.err, command


@pytest.mark.parametrize("block", blocks("console"))
def test_shown_answers(block, capfd):
    for command, shown in steps_of(block):
        assert not app(shlex.split(command), standalone_mode=False)
        assert_prints(shown, capfd.readouterr().out)


@pytest.mark.parametrize("block", blocks("python"))
def test_python(block, capsys):
    exec(block, {})
    assert capsys.readouterr().out.strip() not in ("", "[]")


@pytest.mark.parametrize("block", blocks("cypher"))
def test_cypher(block, demo):
    assert demo.cypher(block).rows


@pytest.mark.parametrize(
    ("name", "parameters", "column", "expected"),
    [
        ("set-where-born", {"title": "frankenstein"}, "born_in", "London"),
        ("class-interactions", {"class": "Anticoagulant"}, "drug", "warfarin"),
        (
            "place-arithmetic",
            {"place": "Paris", "minus": "France", "plus": "Japan", "k": 1},
            "place",
            "Tokyo",
        ),
    ],
)
def test_the_cookbooks_answers(demo, name, parameters, column, expected):
    assert {row[column] for row in demo.query(name, parameters).objects()} == {expected}


def test_a_concept_is_found_only_in_its_century(demo):
    found = [
        {row[1] for row in demo.query("about-in-century", {"concept": "ship", "century": n}).rows}
        for n in (18, 19)
    ]
    assert "Moby-Dick" in found[1] - found[0]
