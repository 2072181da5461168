"""Run tests through `--uri`, on a Neo4j that is started apart from Loregraph. It needs Maven and Java.

    python tools/test_on_neo4j.py 5.26.30 tests/graph tests/api

The server has Neo4j's own defaults, as a user's would, but for its address, its password and its telemetry.
"""

import os
import secrets
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import neo4j
from list_jars import resolve_jars

with tempfile.TemporaryDirectory() as scratch, socket.create_server(("127.0.0.1", 0)) as probe:
    home, address, password = Path(scratch), f"127.0.0.1:{probe.getsockname()[1]}", secrets.token_hex()
    jars = os.pathsep.join(map(str, resolve_jars(sys.argv[1], home)))
    (home / "neo4j.conf").write_text(
        f"server.bolt.enabled=true\nserver.bolt.listen_address={address}\nserver.bolt.advertised_address={address}\n"
        "server.http.enabled=false\ndbms.security.auth_enabled=true\ndbms.usage_report.enabled=false\n"
    )
    java = ["java", "-Xmx1500m", "--add-opens=java.base/java.nio=ALL-UNNAMED", "-cp", jars]
    environment = os.environ | {"NEO4J_HOME": scratch, "NEO4J_CONF": scratch}
    admin = [*java, "org.neo4j.cli.AdminTool", "dbms", "set-initial-password", password]
    subprocess.run(admin, env=environment, check=True)
    probe.close()
    start = [*java, "org.neo4j.server.CommunityEntryPoint", f"--home-dir={home}", f"--config-dir={home}"]
    with subprocess.Popen([*start, "--console-mode"]) as server:
        try:
            with neo4j.GraphDatabase.driver(f"bolt://{address}", auth=("neo4j", password)) as driver:
                while server.poll() is None:
                    try:
                        print(driver.execute_query("CALL dbms.components()").records)
                        break
                    except (neo4j.exceptions.DriverError, neo4j.exceptions.Neo4jError):
                        time.sleep(1)
            given = {"LOREGRAPH_TEST_URI": f"neo4j://{address}", "NEO4J_PASSWORD": password}
            sys.exit(subprocess.call([sys.executable, "-m", "pytest", *sys.argv[2:]], env=os.environ | given))
        finally:
            server.kill()
