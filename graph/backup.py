"""A private store as one file: a zip of Neo4j's own dump, and of a manifest that says what is in it."""

import json
import shutil
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from pydantic import TypeAdapter, ValidationError
from pydantic_core import to_jsonable_python

from . import schema
from .errors import InputError, RefusedError, StoreError
from .progress import log
from .runtime import NEO4J_VERSION
from .saving import checked_target, written_whole
from .server import PrivateServer, run_admin_tool, version_numbers
from .sources import stored_sources
from .store import Store
from .writer import Writer

DUMP = "neo4j.dump"  # the name that Neo4j's admin tool gives and expects
MANIFEST = "manifest.json"
MANIFEST_BYTES = 1 << 24


@dataclass(frozen=True, slots=True)
class Backup:
    """`made` is in UTC, and `format` is the store's."""

    made: str
    format: int
    neo4j: str
    corpora: list[str]


def back_up(store: Store, file: str | Path, replace: bool) -> Backup:
    server = _private(store, "dump")
    path = checked_target(file, replace)
    if path.resolve().is_relative_to(server.home):
        raise InputError(f"{path} would be lost with the store. Put the backup outside {server.home}.")
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".loregraph-") as scratch:
        with ExitStack() as stopped:
            with Writer(store):  # so that no load is cut short
                state = store.state()
                state.warn_incomplete()
                corpora = list(dict.fromkeys(entry.source.corpus for entry in stored_sources(store)))
                log.info("Stopping Neo4j to dump it; the next command starts it again")
                stopped.enter_context(server.stopping())
            server.dump(Path(scratch, DUMP))
        backup = Backup(datetime.now(UTC).isoformat(timespec="seconds"), state.format, NEO4J_VERSION, corpora)
        with written_whole(path, 0o600) as stream, zipfile.ZipFile(stream, "w") as archive:
            archive.writestr(MANIFEST, json.dumps(to_jsonable_python(backup), indent=2))
            archive.write(Path(scratch, DUMP), DUMP)
    return backup


def restore(store: Store, file: str | Path, replace: bool) -> Backup:
    """The new store is built beside the old one, which stays whole until the two change places."""
    server = _private(store, "load")
    path = Path(file).expanduser()
    with _opened(path) as archive:
        backup = TypeAdapter(Backup).validate_json(archive.open(MANIFEST).read(MANIFEST_BYTES))
        if backup.format > schema.FORMAT or version_numbers(backup.neo4j) > version_numbers(NEO4J_VERSION):
            raise StoreError(f"{path} was made by a later release. Upgrade Loregraph to restore it.")
        if archive.getinfo(DUMP).compress_type != zipfile.ZIP_STORED:  # so it is no larger than the file
            raise zipfile.BadZipFile("it has been repacked")
        with server.rebuilt(replace) as home:
            with archive.open(DUMP) as packed, (home / DUMP).open("wb") as dump:
                shutil.copyfileobj(packed, dump)
            run_admin_tool(home, "database", "load", "neo4j", "--from-path=.")
            (home / DUMP).unlink()
    store.close()
    return backup


@contextmanager
def _opened(path: Path) -> Iterator[zipfile.ZipFile]:
    if not path.is_file():
        raise InputError(f"There is no file {path}. Name one that `loregraph backup` wrote.")
    try:
        with zipfile.ZipFile(path) as archive:
            yield archive
    except (zipfile.BadZipFile, EOFError, KeyError, ValidationError) as error:
        cause = f" ({error})" if isinstance(error, zipfile.BadZipFile) else ""
        raise InputError(
            f"{path} is damaged, or no backup of Loregraph's{cause}. Nothing was changed. Try another copy."
        ) from error


def _private(store: Store, tool: str) -> PrivateServer:
    if store.server is None:
        raise RefusedError(
            "Loregraph backs up and restores only its private stores. "
            f"For your own server use `neo4j-admin database {tool}`, or on Aura a snapshot."
        )
    return store.server
