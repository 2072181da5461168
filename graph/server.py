"""A store's private Neo4j server: its folder, its password, and starting and stopping it."""

import json
import re
import secrets
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

import psutil

from . import quick_start
from .downloads import exclusively
from .errors import RefusedError, StoreError
from .progress import log
from .runtime import NEO4J_VERSION, java_command, java_environment
from .server_process import SETTINGS_FILE, ServerProcess, alive, end, identity, recorded_port, running_servers

USER = "neo4j"
START_SECONDS = 300
STOP_SECONDS = 120
LEAST_FREE_BYTES = 16 << 20
PORT_ATTEMPTS = 3
MARKER = "loregraph.json"
SETTINGS = {
    "server.default_listen_address": "127.0.0.1",
    "server.bolt.enabled": "true",
    "server.http.enabled": "false",
    "server.https.enabled": "false",
    "dbms.security.auth_enabled": "true",
    # These four report home, or broadcast on the local network.
    "dbms.usage_report.enabled": "false",
    "client.allow_telemetry": "false",
    "dbms.fleet_manager.enabled": "false",
    "server.fleet_discovery.enabled": "false",
    # These two keep LOAD CSV from files and from the network.
    "dbms.security.allow_csv_import_from_file_urls": "false",
    "internal.dbms.cypher_ip_blocklist": "0.0.0.0/0,::/0",
    "db.query.default_language": "CYPHER_25",
    "db.tx_log.rotation.retention_policy": "keep_none",
    "db.tx_log.rotation.size": "32m",
    "db.tx_log.preallocate": "false",
    "internal.dbms.bolt.netty_server_shutdown_quiet_period_duration": "0s",
}


def version_numbers(version: str) -> tuple[int, ...]:
    return tuple(int(number) for number in re.findall(r"\d+", version))


class PrivateServer:
    """The server of the store in `folder`. `java_options` replace those of the quick start."""

    def __init__(self, folder: Path, java_options: tuple[str, ...] = ()) -> None:
        self._java_options = java_options
        self.folder = folder.expanduser().resolve()
        self.home = self.folder / "neo4j"
        self.password_file = self.home / "password"
        self._partial = self.folder / "loregraph.partial"
        self._outgoing = self.folder / "loregraph.outgoing"
        self._settings_file = self.home / SETTINGS_FILE
        self._console_file = self.home / "console.log"
        self._listening: ServerProcess | None = None

    def exists(self) -> bool:
        return (self.home / MARKER).is_file() or (self._outgoing / MARKER).is_file()

    def password(self) -> str:
        return self.password_file.read_text("ascii").strip()

    def uri(self) -> str:
        if port := recorded_port(self.home):  # a driver would take port 0 to mean Neo4j's usual one
            return f"bolt://127.0.0.1:{port}"
        raise StoreError(f"The store in {self.folder} has no address yet. Run the command again.")

    def process(self) -> psutil.Process | None:
        return next((server.process for server in running_servers() if server.serves(self.home)), None)

    def still_runs(self) -> bool:
        """Whether the server that `start` found still serves this store. It is quicker than `process`."""
        server = self._listening
        return server is not None and alive(server.process) and server.serves(self.home)

    def check_disk(self) -> None:
        if shutil.disk_usage(self.folder).free < LEAST_FREE_BYTES:
            raise StoreError(
                f"The disk that holds {self.folder} is full. What was stored is unharmed. "
                "Free some space, and run the command again."
            )

    def create(self) -> None:
        """Make the store's folder, unless it is there. It appears whole or not at all."""
        with self._locked("creating the store"):
            if not self.exists():
                self._end_strays()
                log.info("Creating a store in %s", self.folder)
                self._new_home().rename(self.home)

    @contextmanager
    def rebuilt(self, replace: bool) -> Iterator[Path]:
        """A new home to fill, which then becomes the store. The password and the port stay."""
        with self._locked("restoring the store"):
            if self.exists() and not replace:
                raise RefusedError(
                    f"There is a store in {self.folder} already. "
                    "Add --replace to lose it, or name another folder with --store."
                )
            yield (home := self._new_home())
            self._terminate()
            if self.exists():
                if self._settings_file.is_file():
                    shutil.copy(self._settings_file, home / "conf")
                self.home.rename(self._outgoing)
            home.rename(self.home)

    @contextmanager
    def stopping(self) -> Iterator[None]:
        """Have the server take no more connections, and keep other commands from starting it meanwhile.

        It would wait over a minute for an open transaction, so end yours at the start of the block.
        """
        with self._locked("a backup"):
            deadline = time.monotonic() + STOP_SECONDS
            with suppress(psutil.NoSuchProcess, psutil.AccessDenied):
                if process := self.process():
                    process.terminate()
                    while self._holds_port(process) and time.monotonic() < deadline:
                        time.sleep(0.05)
            yield

    def dump(self, target: Path) -> None:
        """Write Neo4j's dump of the database to `target`, while the server is `stopping`."""
        self._terminate()

        def write() -> None:
            with target.open("wb") as output:
                run_admin_tool(self.home, "database", "dump", "neo4j", "--to-stdout", output=output)

        try:
            write()
        except StoreError:  # it refuses a database whose server was killed, as every stop on Windows does
            self._recover()
            write()

    def start(self) -> None:
        """Return once the server listens, starting it if it does not run."""
        with self._locked("starting Neo4j"):
            running = self.process()
            if running and self._listens(running):
                return
            self._end_strays()
            self.check_disk()
            made_by = json.loads((self.home / MARKER).read_text("ascii"))["neo4j"]
            if version_numbers(made_by) > version_numbers(NEO4J_VERSION):
                raise StoreError(f"The store in {self.folder} needs Neo4j {made_by}. Upgrade Loregraph.")
            log.info("Starting Neo4j for %s; it runs until `loregraph stop`", self.folder)
            console, is_restart = "", self._console_file.exists()
            for _ in range(PORT_ATTEMPTS):
                if self._listens(self._launch(_free_port(recorded_port(self.home)))):
                    if is_restart:  # a new store's first load needs all the cores
                        quick_start.prepare()
                    return
                console = self._console_file.read_text("utf-8", "replace")
                if "already in use" not in console:
                    break
            raise StoreError(f"Neo4j did not start ({_last_words(console)}). See {self._console_file}.")

    def stop(self, patience: float = STOP_SECONDS) -> bool:
        """Stop the server, and say whether it was running. After `patience` seconds it is killed."""
        if not self.exists():
            return self._end_strays()
        with self._locked("starting Neo4j"):
            return self._terminate(patience)

    @contextmanager
    def _locked(self, purpose: str) -> Iterator[None]:
        self.folder.mkdir(parents=True, exist_ok=True)
        with exclusively(self.folder / "loregraph.lock", purpose):
            self._settle_homes()
            try:
                yield
            finally:
                self._settle_homes()

    def _settle_homes(self) -> None:
        """A restore that ends between its two renames is undone; after them, the old store goes."""
        shutil.rmtree(self._partial, ignore_errors=True)
        if self._outgoing.exists():
            self._outgoing.rename(self._partial if self.home.exists() else self.home)
            shutil.rmtree(self._partial, ignore_errors=True)

    def _new_home(self) -> Path:
        if self.home.exists() and not self.exists():
            raise StoreError(f"{self.home} was not made by Loregraph. Choose another folder for --store.")
        home = self._partial
        home.mkdir(mode=0o700)
        (home / "conf").mkdir()
        (home / SETTINGS_FILE).touch()
        password = self.password() if self.password_file.is_file() else secrets.token_hex(24)
        (home / "password").touch(mode=0o600)
        (home / "password").write_text(password, "ascii")
        run_admin_tool(home, "dbms", "set-initial-password", password)
        (home / MARKER).write_text(json.dumps({"neo4j": NEO4J_VERSION}), "ascii")
        return home

    def _terminate(self, patience: float = STOP_SECONDS) -> bool:
        if process := self.process():
            end(process, patience)
        return self._end_strays() or process is not None

    def _end_strays(self) -> bool:
        """Kill any server whose folder was moved from here or to here, or deleted, and say if there was one.

        An orderly shutdown would write to its old path, where another store may be by now.
        """
        strays = [server.process for server in running_servers() if server.strayed_from(self.home)]
        for process in strays:
            log.info("Ending Neo4j (process %d), whose folder was moved or deleted", process.pid)
            end(process, patience=0)
        return bool(strays)

    def _recover(self) -> None:
        """Replay the transaction log and shut down cleanly, with no signal.

        Neo4j has no command for that, but it is what a server does when it finds its port taken.
        """
        log.info("Recovering the database from its transaction log")
        settings = self._settings_file.read_bytes()
        with socket.create_server(("127.0.0.1", 0)) as taken:
            process = self._launch(taken.getsockname()[1])
            if self._listens(process):
                end(process, STOP_SECONDS)
        self._settings_file.write_bytes(settings)

    def _launch(self, port: int) -> psutil.Process:
        memory = psutil.virtual_memory().total // 2**20
        heap = min(max(memory // 6, 768), 1500)
        address = f"127.0.0.1:{port}"
        settings = SETTINGS | {
            "server.bolt.listen_address": address,
            "server.bolt.advertised_address": address,
            "server.memory.pagecache.size": f"{heap // 3}m",
            "db.memory.transaction.max": f"{heap // 2}m",
        }
        self._settings_file.write_text("".join(f"{k}={v}\n" for k, v in settings.items()), "ascii")
        options = (f"-Xmx{heap}m", *identity(self.home), *(self._java_options or quick_start.java_options()))
        command = java_command("org.neo4j.server.Neo4jCommunity", *options)
        command += [f"--home-dir={self.home}", f"--config-dir={self._settings_file.parent}", "--console-mode"]
        with self._console_file.open("wb") as console:
            return psutil.Popen(
                command,
                stdin=subprocess.DEVNULL,
                stdout=console,
                stderr=subprocess.STDOUT,
                cwd=self.home,
                env=java_environment(self.home),
                # It outlives this command, and that command's Ctrl-C.
                start_new_session=True,
                creationflags=subprocess.DETACHED_PROCESS if sys.platform == "win32" else 0,
            )

    def _listens(self, process: psutil.Process) -> bool:
        """Wait until `process` itself holds the port, so that no other program is sent the password."""
        deadline = time.monotonic() + START_SECONDS
        with suppress(psutil.NoSuchProcess, psutil.AccessDenied):
            while alive(process):
                if self._holds_port(process):
                    self._listening = ServerProcess(process, self.home, process.cmdline())
                    return True
                if time.monotonic() > deadline:
                    raise StoreError(f"Neo4j is still starting. Try again, or see {self._console_file}.")
                time.sleep(0.1)
        return False

    def _holds_port(self, process: psutil.Process) -> bool:
        ports = [c.laddr[1:] for c in process.net_connections("tcp") if c.status == psutil.CONN_LISTEN]
        return (recorded_port(self.home),) in ports


def run_admin_tool(home: Path, *arguments: str, output: IO[bytes] | None = None) -> None:
    """Run neo4j-admin in `home`. Its arguments go through a file there, to stay out of the process list.

    Java reads that file in the system's encoding, so give paths relative to `home`.
    """
    *java, main_class = java_command("org.neo4j.cli.AdminTool", "-XX:TieredStopAtLevel=1")
    argument_file = home / "arguments"
    argument_file.write_text("\n".join(map(json.dumps, (main_class, *arguments))), "ascii")
    try:
        tool = subprocess.run(
            [*java, f"@{argument_file.name}"],
            stdout=output or subprocess.PIPE,
            stderr=subprocess.PIPE,
            cwd=home,
            env=java_environment(home),
        )
    finally:
        argument_file.unlink()
    if tool.returncode:
        said = _last_words(((tool.stdout or b"") + tool.stderr).decode(errors="replace"))
        raise StoreError(f"Neo4j's admin tool failed in {home} ({said}). Check the disk and try again.")


def _last_words(output: str) -> str:
    """The root cause in what Java printed, or else its last line that says something."""
    causes = re.findall(r"^Caused by: \S+ (.*)", output, re.MULTILINE)
    lines = re.findall(r"^(?!Picked up|Run with|\s).+", output, re.MULTILINE)
    return (causes or lines or ["it said nothing"])[-1][:300]


def _free_port(preferred: int) -> int:
    """The last port again where possible, so that other programs keep their address."""
    with suppress(OSError), socket.create_server(("127.0.0.1", preferred)) as probe:
        return probe.getsockname()[1]
    return _free_port(0) if preferred else 0
