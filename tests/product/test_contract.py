"""The HTTP API against its own OpenAPI description."""

import os

import pytest
import schemathesis
import typer
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode, checks

from loregraph.api import Loregraph
from loregraph.cli.main import app as cli
from loregraph.web.app import create_app

TOKEN = "a-token-for-the-contract"
KEPT = [
    checks.not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]
# These write, name files, train for minutes, or run the program itself.
NO_ROUTE = (
    "demo serve mcp load enrich fetch remove backup restore stop export eval "
    "train rank vectors forget validate ablate"
).split()


@pytest.fixture(scope="module")
def app(demo):
    return create_app(demo, TOKEN)


def validated(case):
    return case.call_and_validate(headers={"Authorization": f"Bearer {TOKEN}"}, checks=KEPT, timeout=600)


def operations():
    description = schemathesis.openapi.from_dict(create_app(Loregraph()).openapi())
    return [(result.ok().method, result.ok().path) for result in description.get_all_operations()]


@pytest.fixture(scope="module")
def description(app):
    return schemathesis.openapi.from_asgi("/openapi.json", app)


@pytest.mark.parametrize(("method", "path"), operations())
def test_every_answer_keeps_the_contract(description, method, path):
    operation = description[path][method]

    @given(st.one_of(operation.as_strategy(), operation.as_strategy(generation_mode=GenerationMode.NEGATIVE)))
    @settings(max_examples=int(os.environ.get("LOREGRAPH_TEST_EXAMPLES", 8)), phases=[Phase.generate])
    def check(case):
        validated(case)

    check()


@pytest.mark.parametrize(
    ("route", "values", "fields"),
    [
        ("GET books/similar", {"like": "Kim"}, "id key title score why"),
        ("GET near", {"kind": "place", "name": "Paris"}, "id name score"),
        ("POST concepts/senses", {"text": "A cat chases a mouse"}, "start end synset score"),
        ("POST concepts/expand", {"text": "A cat chases a mouse"}, "name support score because"),
        ("POST concepts/label", {"words": ["apple", "grape"]}, "name support score because"),
        ("GET plays/lovers", {"play": "The Tide Table", "character": "Nora"}, "key name score why"),
        ("GET drugs/check", {"drug": ["warfarin", "aspirin"]}, "a b status evidence"),
        ("POST style/predict", {"model": "demo-registers", "text": "Stir in the flour."}, "label score why"),
    ],
)
def test_answers_to_real_questions_keep_it_too(description, route, values, fields):
    method, path = route.split()
    sent = {"query": values} if method == "GET" else {"body": values, "media_type": "application/json"}
    assert set(fields.split()) <= validated(description[f"/api/{path}"][method].Case(**sent)).json()[0].keys()


def test_every_question_has_a_typed_documented_route_that_takes_no_file(app):
    paths = app.openapi()["paths"]
    for name, command in typer.main.get_command(cli).commands.items():
        for words in [[name, sub] for sub in getattr(command, "commands", ())] or [[name]]:
            assert words[-1] in NO_ROUTE or "/".join(["/api", *words]) in paths, words
    for path, methods in paths.items():
        for operation in methods.values():
            assert operation.get("description") and operation["security"], path
            is_file = path.endswith((".{format}", "/report"))
            assert is_file or operation["responses"]["200"]["content"]["application/json"]["schema"], path
            assert operation["responses"]["4XX"]["content"]["application/json"]["schema"]["$ref"].endswith(
                "Failure"
            )
    assert '"format": "path"' not in str(app.openapi()).replace("'", '"')
