"""What tests of several systems need."""

import json
import shutil
import subprocess
import sys
import zipfile
from contextlib import contextmanager
from pathlib import Path

import pytest
from fastapi.testclient import TestClient

from loregraph.api import Loregraph
from loregraph.web.app import create_app

ROOT = Path(__file__).resolve().parents[1]
SHARED_DATA = ROOT.parent / "shared" / "data"
FIXTURES = ROOT / "tests" / "fixtures"
FOLDERS = ("graph", "queries", "loaders", "analytics", "api", "web", "cli")
COMMAND = [sys.executable, "-m", "loregraph.cli"]


def empty(loregraph):
    loregraph.cypher(
        "MATCH (n) WHERE NOT n:Loregraph OR NOT (n:Store OR n:Lock) "
        "CALL (n) { DETACH DELETE n } IN TRANSACTIONS",
        write=True,
        timeout=600,
    )
    return loregraph


def snapshot(loregraph, without=()):
    """Every node and relationship but the store's own record, in a form that compares."""
    nodes = loregraph.store.read(
        "MATCH (n) WHERE NOT (n:Store OR n:Lock) RETURN labels(n) AS l, properties(n) AS p"
    )
    links = loregraph.store.read(
        "MATCH (a)-[r]->(b) WHERE NOT a:Lock RETURN a.id AS a, type(r) AS type, properties(r) AS p, b.id AS b"
    )
    kept = [(node["l"], {name: x for name, x in node["p"].items() if name not in without}) for node in nodes]
    rows = [{"l": sorted(labels), "p": properties} for labels, properties in kept] + links
    return sorted(json.dumps(row, sort_keys=True, default=str) for row in rows)


def old_backup(path, fixture="format-1", **changes):
    """A backup of a format's fixture, spelt out here so that the file's layout cannot drift."""
    of = int(fixture.split("-")[1])
    manifest = {"made": "2026-12-30T00:00:00+00:00", "format": of, "neo4j": "2026.08.1", "corpora": []}
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("manifest.json", json.dumps(manifest | changes))
        archive.write(FIXTURES / fixture / "neo4j.dump", "neo4j.dump")
    return path


def store_option(loregraph):
    return "--store" if loregraph.store.server else "--uri", loregraph.store.location


def reopened(location):
    """Another client of the same store."""
    return Loregraph(uri=location) if "://" in location else Loregraph(location)


def run_cli(loregraph, *arguments, **options):
    """The real command in its own process, on that store."""
    command = [*COMMAND, *map(str, arguments), *store_option(loregraph)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", **options)


def cli_json(loregraph, *arguments):
    done = run_cli(loregraph, *arguments, "--format", "json")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def http(loregraph):
    return TestClient(create_app(loregraph), base_url="http://127.0.0.1")


@contextmanager
def serving(loregraph, *options):
    """`loregraph serve` in its own process: its origin, and the process with the rest of its stdout.

    The process's `token` is the one in the printed address, if there is any.
    """
    command = [*COMMAND, "serve", "--port", "0", *store_option(loregraph), *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            origin, _, server.token = server.stdout.readline().split()[-1].partition("/#token=")
            yield origin, server
        finally:
            server.terminate()


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    path = shutil.which("chromium") or pytest.skip("chromium is not on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)
