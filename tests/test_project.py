"""The project's own rules: imports run one way, the systems are alike, and the docs' links lead somewhere."""

import ast
import os
import re
import tomllib
from graphlib import TopologicalSorter
from importlib.util import resolve_name

import pytest

from loregraph.api import StoreError
from loregraph.api.registry import SYSTEMS
from loregraph.queries.named import named_queries
from support import ROOT

MAY_IMPORT = {
    "graph": set(),
    "queries": {"graph"},
    "loaders": {"graph", "queries"},
    "analytics": {"graph", "queries"},
    "api": {"graph", "queries", "loaders", "analytics"},
    "web": {"graph", "queries", "loaders", "analytics", "api"},
    "cli": {"api", "web"},
}
NAMES = {system.name for system in SYSTEMS}
SAME_FILES = {
    "api": "__init__ system questions inputs answers evaluation",
    "analytics": "enrichers stored results migrations",
    "loaders": "sources sink",
}


@pytest.fixture(scope="module")
def imports():
    """What each module imports of ours, also inside functions and under TYPE_CHECKING."""
    paths = {
        ".".join(("loregraph", *path.relative_to(ROOT).with_suffix("").parts)): path
        for folder in MAY_IMPORT
        for path in (ROOT / folder).rglob("*.py")
    }
    found = {name.removesuffix(".__init__"): set() for name in paths}
    for name, path in paths.items():
        own = found[name.removesuffix(".__init__")]
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                own.update(alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                base = resolve_name("." * node.level + (node.module or ""), name.rpartition(".")[0])
                own.update(
                    full if (full := f"{base}.{alias.name}") in found else base for alias in node.names
                )
    return {name: own & found.keys() for name, own in found.items()}


def systems_of(module):
    return NAMES.intersection(module.split("."))


def test_imports_run_down_the_layers(imports):
    layer = {module: module.split(".")[1] for module in imports}
    pairs = [(a, b) for a in imports for b in imports[a] if layer[a] != layer[b]]
    wrong = [(a, b) for a, b in pairs if layer[b] not in MAY_IMPORT[layer[a]]]
    # A command may also name the types of its results.
    assert pairs and [(a, b) for a, b in wrong if not (layer[a] == "cli" and b.endswith(".results"))] == []


def test_there_is_no_circle_of_imports(imports):
    assert len(list(TopologicalSorter(imports).static_order())) == len(imports)  # or it names the circle


def test_only_the_registry_imports_a_system_into_shared_code(imports):
    naming = {
        module for module, own in imports.items() if not systems_of(module) and any(map(systems_of, own))
    }
    assert naming == {"loregraph.api.registry"}


def test_shared_code_runs_no_systems_query():
    for path in (path for folder in MAY_IMPORT for path in (ROOT / folder).rglob("*.py")):
        if NAMES.isdisjoint(path.relative_to(ROOT).with_suffix("").parts):
            assert NAMES.isdisjoint(re.findall(r'"(\w+)/_', path.read_text("utf-8"))), path


@pytest.mark.parametrize("system", sorted(NAMES))
def test_the_systems_have_the_same_files(system):
    found = {layer: {path.stem for path in (ROOT / layer / system).glob("*.py")} for layer in SAME_FILES}
    assert found["api"] == set(SAME_FILES["api"].split())
    assert all(found[layer] >= set(names.split()) for layer, names in SAME_FILES.items())
    assert all((ROOT / folder / f"{system}.py").is_file() for folder in ("cli", "web/routes"))


def test_every_package_is_listed():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["setuptools"]["packages"]
    found = [
        path.parent.relative_to(ROOT)
        for folder in MAY_IMPORT
        for path in (ROOT / folder).rglob("__init__.py")
    ]
    assert sorted(listed) == sorted(".".join(("loregraph", *path.parts)) for path in found)


def test_named_queries_say_what_they_answer_and_run(lg):
    queries = named_queries()
    assert len({query.name for query in queries}) == len(queries)
    for query in queries:
        assert "?" in query.question
        assert set(re.findall(r"\$(\w+)", query.cypher)) == {parameter.name for parameter in query.parameters}
        needed = [parameter for parameter in query.parameters if parameter.default is None]
        # Those that need a stored work or vector are run on the demo, in tests/product.
        if not any(parameter.type in ("work", "works", "vector") for parameter in needed):
            assert lg.query(query.name, {parameter.name: "1" for parameter in needed}).columns


def test_links_in_the_docs_lead_somewhere():
    for page in [ROOT / "README.md", *(ROOT / "docs").rglob("*.md")]:
        for target in re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8")):
            assert (page.parent / target).exists(), f"{page.name}: {target}"


@pytest.mark.skipif(not os.environ.get("LOREGRAPH_TEST_URI"), reason="this is for other versions of Neo4j")
def test_another_server_can_plan_every_query(lg):
    refused = {}
    for path in (ROOT / "queries").glob("*/*.cypher"):
        try:
            with lg.store.session("WRITE") as session:
                session.run("EXPLAIN\n" + path.read_text("utf-8").replace("CYPHER replan=skip", "")).consume()
        except StoreError as error:
            refused[f"{path.parent.name}/{path.stem}"] = str(error)
    assert refused == {}
