import json
import socket
import stat
import subprocess

import psutil
import pytest

from loregraph.api import Loregraph, NotFoundError, StoreError
from support import COMMAND, cli_json, run_cli


def test_a_private_servers_life(running, tmp_path, private):
    """One test, as each start takes seconds. `running` is a second store at the same time."""
    lg = Loregraph(tmp_path / "a störe")
    for name in "ab":
        (tmp_path / f"{name}.csv").write_text("year,text\n1815,The battle of Waterloo is fought.")
    try:
        load = [*COMMAND, "--store", lg.store.location, "load", "years"]
        both = [
            subprocess.Popen([*load, tmp_path / f"{n}.csv"], stderr=subprocess.PIPE, text=True) for n in "ab"
        ]
        said = "".join(process.communicate()[1] for process in both)
        assert [process.returncode for process in both] == [0, 0], said
        assert said.count("Starting Neo4j") == 1

        status = lg.status()
        assert (status.state, [corpus.name for corpus in status.corpora]) == ("running", ["a", "b"])
        assert status.bolt != running.status().bolt
        server = psutil.Process(status.pid)
        [address] = [c.laddr for c in server.net_connections("inet") if c.status != psutil.CONN_ESTABLISHED]
        assert address.ip.endswith("127.0.0.1")
        password = lg.store.server.password()
        assert password != running.store.server.password() and password not in " ".join(server.cmdline())
        assert stat.S_IMODE(lg.store.server.password_file.stat().st_mode) == 0o600
        assert stat.S_IMODE(lg.store.server.home.stat().st_mode) == 0o700
        settings = (
            "SHOW SETTINGS YIELD name, value WHERE name =~ '.*(usage_report|telemetry|fleet).*enabled' "
        )
        values = lg.cypher(settings + "OR name = 'client.allow_telemetry' RETURN value", write=True).rows
        assert len(values) >= 4 and all(value == "false" for [value] in values)
        assert "Starting" not in run_cli(lg, "corpora").stderr

        server.kill()
        psutil.wait_procs([server], timeout=3)
        assert cli_json(lg, "status")["state"] == "stopped"
        with socket.create_server(("127.0.0.1", address.port)) as squatter:
            assert len(cli_json(lg, "corpora")) == 2
            squatter.setblocking(False)
            with pytest.raises(BlockingIOError):
                squatter.accept()
        assert len(lg.corpora()) == 2  # it notices that its own connection was to the killed server

        assert run_cli(lg, "stop").stdout == "Stopped Neo4j.\n"
        assert lg.status().state == "stopped" and not lg.stop()

        (lg.store.server.home / "loregraph.json").write_text(json.dumps({"neo4j": "2999.01.0"}))
        with pytest.raises(StoreError, match="Upgrade Loregraph"):
            lg.corpora()
    finally:
        lg.stop()


def test_a_read_never_creates_a_store(tmp_path):
    lg = Loregraph(tmp_path / "nothing")
    reads = [lg.corpora, lg.remove_demo, lambda: lg.search("x"), lambda: lg.books.similar("x")]
    for read in [*reads, lambda: lg.cypher("RETURN 1"), lambda: lg.remove("x")]:
        with pytest.raises(NotFoundError, match="no store"):
            read()
    assert lg.status().state == "absent" and not lg.stop()
    assert list(tmp_path.iterdir()) == []


def test_a_failed_first_load_creates_no_store(tmp_path):
    (bad := tmp_path / "bad.csv").write_text("colour,size\nred,1")
    assert run_cli(Loregraph(tmp_path / "store"), "load", "books", bad).returncode == 1
    assert list(tmp_path.iterdir()) == [bad]


def test_someone_elses_neo4j_folder_is_left_alone(tmp_path):
    (tmp_path / "neo4j").mkdir()
    with pytest.raises(StoreError, match="not made by Loregraph"):
        Loregraph(tmp_path).store.open(create=True)
    assert list((tmp_path / "neo4j").iterdir()) == []
