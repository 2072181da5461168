"""The HTTP API against its own OpenAPI description."""

import pytest
import schemathesis
import typer
from hypothesis import Phase, settings
from schemathesis import checks

from loregraph.api.app import create_app
from loregraph.cli.main import app as cli

TOKEN = "a-token-for-the-contract"
# These write, name files, or run the program itself.
NO_ROUTE = "demo serve load fetch remove backup restore stop export eval train vectors delete".split()


@pytest.fixture(scope="module")
def app(demo):
    return create_app(demo, TOKEN)


@pytest.fixture(scope="module")
def description(app):
    return schemathesis.openapi.from_asgi("/openapi.json", app)


@schemathesis.pytest.from_fixture("description").parametrize()
@settings(max_examples=8, phases=[Phase.generate])
def test_every_answer_keeps_the_contract(case):
    kept = [
        checks.not_a_server_error,
        checks.status_code_conformance,
        checks.content_type_conformance,
        checks.response_schema_conformance,
    ]
    case.call_and_validate(headers={"Authorization": f"Bearer {TOKEN}"}, checks=kept)


def test_every_question_has_a_typed_documented_route_that_takes_no_file(app):
    paths = app.openapi()["paths"]
    for name, command in typer.main.get_command(cli).commands.items():
        for words in [[name, sub] for sub in getattr(command, "commands", ())] or [[name]]:
            assert words[-1] in NO_ROUTE or "/".join(["/api", *words]) in paths, words
    for path, methods in paths.items():
        for operation in methods.values():
            assert operation.get("description") and operation["security"], path
            assert operation["responses"]["200"]["content"]["application/json"]["schema"], path
            assert operation["responses"]["4XX"]["content"]["application/json"]["schema"]["$ref"].endswith(
                "Failure"
            )
    assert '"format": "path"' not in str(app.openapi()).replace("'", '"')
