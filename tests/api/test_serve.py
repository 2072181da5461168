"""The real server process, and the Docker files that run it."""

import json
import os
import re
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
import requests
import yaml

from loregraph.api import Loregraph
from loregraph.graph.runtime import NEO4J_VERSION
from loregraph.graph.server import SETTINGS
from support import COMMAND, ROOT, http, run_cli, serving

COMPOSE = yaml.safe_load((ROOT / "docker" / "compose.yaml").read_text("utf-8"))
DOCKERFILE = (ROOT / "docker" / "Dockerfile").read_text("utf-8")


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


def test_by_default_it_is_on_loopback_and_a_slow_query_holds_up_nothing(lg):
    with serving(lg) as (address, server), ThreadPoolExecutor() as pool:
        [bound] = [c.laddr for c in psutil.Process(server.pid).net_connections() if c.status == "LISTEN"]
        assert bound.ip == "127.0.0.1"
        second = run_cli(lg, "serve", "--port", bound.port)
        assert second.returncode == 1 and "is taken" in second.stderr

        endless = "UNWIND range(1, 1000000) AS a UNWIND range(1, 1000000) AS b RETURN sum(a % b) AS endless"
        slow = pool.submit(requests.post, f"{address}/api/cypher", json={"query": endless})
        running = (
            "SHOW TRANSACTIONS YIELD transactionId, currentQuery WHERE currentQuery = $q RETURN transactionId"
        )
        while not (rows := lg.cypher(running, {"q": endless}, write=True).rows):
            time.sleep(0.1)
        assert requests.post(f"{address}/api/cypher", json={"query": "RETURN 1"}).json()["rows"] == [[1]]
        assert requests.get(f"{address}/api/query/genres").ok and not slow.done()
        lg.cypher("TERMINATE TRANSACTIONS $ids", {"ids": rows[0]}, write=True)
        assert slow.result().json()["error"]["code"] == "over_limit"


def test_any_other_address_gets_a_token(lg):
    with serving(lg, "--host", "0.0.0.0") as (address, server):
        token = server.stdout.readline().strip().partition("/#token=")[2]
        for headers in ({}, bearer(""), bearer(token[:-1]), bearer("é"), {"Authorization": token}):
            for path in ("/api/status", "/%61pi/corpora", "/api/nowhere"):
                answer = requests.get(address + path, headers=headers)
                assert (answer.status_code, answer.json()["error"]["code"]) == (401, "unauthorized")
        named = bearer(token) | {"Host": "library.example"}
        assert requests.get(f"{address}/api/status", headers=named).ok and requests.get(address).ok
        assert (
            requests.get(f"{address}/api/status", headers=named | {"Origin": "http://a.example"}).status_code
            == 403
        )


@pytest.mark.parametrize(
    ("options", "token", "cause"),
    [([], "short", "16 or more"), (["--host", "0.0.0.0", "--neo4j-browser"], "", "loopback only")],
)
def test_unsafe_ways_to_serve_are_refused(lg, options, token, cause):
    done = run_cli(lg, "serve", *options, env=os.environ | {"LOREGRAPH_TOKEN": token})
    assert done.returncode == 1 and cause in done.stderr


def test_without_a_store_it_says_what_to_load(tmp_path):
    client = http(Loregraph(tmp_path))
    assert client.get("/api/status").json()["state"] == "absent"
    assert "loregraph demo" in client.get("/api/corpora").json()["error"]["message"]
    assert list(tmp_path.iterdir()) == []


def test_the_images_command_and_health_check_work_through_uri(lg):
    health, command = map(json.loads, re.findall(r"CMD (\[.*\])", DOCKERFILE))
    given = {
        "LOREGRAPH_URI": lg.status().bolt,
        "NEO4J_PASSWORD": os.environ.get("NEO4J_PASSWORD") or lg.store.server.password(),
        "LOREGRAPH_TOKEN": "0123456789abcdef",
    }
    assert given.keys() == COMPOSE["services"]["loregraph"]["environment"].keys()
    command = [*COMMAND, *(word.replace("8474", "0") for word in command)]
    with subprocess.Popen(command, env=os.environ | given, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = server.stdout.readline().split()[-1]
            check = [sys.executable, "-c", health[2].replace("http://127.0.0.1:8474", address)]
            assert subprocess.run(check, env=os.environ | given).returncode == 0
            assert requests.get(f"{address}/api/status").status_code == 401
        finally:
            server.terminate()
        assert given["LOREGRAPH_TOKEN"] not in server.stdout.read()


def test_compose_is_as_guarded_as_a_private_store():
    neo4j = COMPOSE["services"]["neo4j"]
    settings = {
        name[6:].replace("_", ".").replace("..", "_"): value for name, value in neo4j["environment"].items()
    }
    guards = {
        name: value
        for name, value in SETTINGS.items()
        if re.search("report|telemetry|fleet|csv|blocklist", name)
    }
    assert guards.items() <= settings.items() and neo4j["image"] == f"neo4j:{NEO4J_VERSION}"
    assert all(
        port.startswith("127.0.0.1:") for service in COMPOSE["services"].values() for port in service["ports"]
    )
    assert all(needs == ":?" for needs in re.findall(r"(?<!\$)\$\{\w+(..)", str(COMPOSE)))
    assert re.findall(r"^USER (\w+)", DOCKERFILE, re.M) == ["loregraph"]
