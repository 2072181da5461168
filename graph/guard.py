"""Running a user's Cypher. docs/architecture.md lists the four checks that keep it read-only."""

import re
import threading
from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import Any, LiteralString, cast

import neo4j
from neo4j.exceptions import AuthError, ClientError
from pydantic_core import to_json

from .connection import first_line
from .errors import BusyError, InputError, LimitError, RefusedError
from .frames import data_frame, graph_of, html_table
from .meter import metered
from .store import Store
from .values import plain
from .writer import STORE, Writer

ROW_LIMIT = 10_000
TIMEOUT_SECONDS = 30.0
LONGEST_TIMEOUT = 86_400
QUERY_LENGTH = 100_000
RESULT_BYTES = 64 << 20
AT_ONCE = 8
QUEUE_SECONDS = 10
_EXPLAIN = "EXPLAIN "
_POSITION = re.compile(r"\(line (\d+), column (\d+) \(offset: \d+\)\)")
# Of the SHOW commands, only these describe the graph rather than the server and its other users.
SHOW_ALLOWED = {"ShowIndexes", "ShowConstraints", "ShowFunctions", "ShowProcedures"}
PROCEDURES_ALLOWED = {
    "db.labels",
    "db.propertyKeys",
    "db.relationshipTypes",
    "db.schema.nodeTypeProperties",
    "db.schema.relTypeProperties",
    "db.schema.visualization",
    "db.index.fulltext.queryNodes",
    "db.index.fulltext.queryRelationships",
    "db.index.vector.queryNodes",
    "db.index.vector.queryRelationships",
}


@dataclass(frozen=True, slots=True)
class Table:
    """A query's answer in JSON's types. `incomplete` names the corpora whose load is unfinished.

    Of a named query, `behind` says which of the inferred facts that it reads are out of date.
    """

    columns: list[str]
    rows: list[list[Any]]
    truncated: bool
    incomplete: list[str] = field(default_factory=list)
    behind: str | None = None

    def objects(self) -> list[dict[str, Any]]:
        return [dict(zip(self.columns, row, strict=True)) for row in self.rows]

    def to_pandas(self) -> Any:
        return data_frame(self.columns, self.rows)

    def to_networkx(self) -> Any:
        """A MultiDiGraph of the nodes, relationships and paths that it holds."""
        return graph_of(self.rows)

    def _repr_html_(self) -> str:
        return (
            html_table(self.columns, self.rows) + "<p>The result was cut at its limit.</p>" * self.truncated
        )


class Guard:
    """Runs users' queries on a store, a few at a time."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._slots = threading.BoundedSemaphore(AT_ONCE)

    def read(self, query: str, parameters: Mapping[str, Any], limit: int, timeout: float) -> Table:
        """Neo4j's own timeout does not interrupt one long expression, so this keeps a deadline too."""
        _check_request(query, limit, timeout)
        incomplete = self._store.state().warn_incomplete()
        if not self._slots.acquire(timeout=min(timeout, QUEUE_SECONDS)):
            raise BusyError(f"{AT_ONCE} Cypher queries are running already. Try again shortly.")
        answer: Future[Table] = Future()

        def work() -> None:
            try:
                answer.set_result(self._checked(query, dict(parameters), limit, timeout, incomplete))
            except BaseException as error:
                answer.set_exception(error)
            finally:
                self._slots.release()  # only now, so that abandoned queries cannot pile up in the server

        threading.Thread(target=work, daemon=True).start()
        try:
            return answer.result(timeout)
        except TimeoutError:
            raise _too_slow(timeout) from None

    def write(self, query: str, parameters: Mapping[str, Any], limit: int, timeout: float) -> Table:
        """Any statement at all, in a transaction of its own, which counts as a write from outside."""
        _check_request(query, limit, timeout)
        # It waits for a running load, but then lets go: a statement on all nodes needs the lock's node too.
        with Writer(self._store):
            pass
        with self._store.session("WRITE") as session, _query_errors(timeout):
            statement = neo4j.Query(cast(LiteralString, query), timeout=timeout)
            result = session.run(statement, dict(parameters))
            table = _table(result, limit, [])
            result.consume()
            if not session.run(f"{STORE} RETURN 1").single():
                self._store.close()  # the statement deleted the store, so the next load must make it anew
        return table

    def _checked(
        self, query: str, parameters: dict[str, Any], limit: int, timeout: float, incomplete: list[str]
    ) -> Table:
        with (
            self._store.session("READ", fetch_size=min(limit + 1, 1000)) as session,
            _query_errors(timeout),
        ):
            transaction = _checked_transaction(session, query, parameters, timeout)
            with metered(session, 4 * RESULT_BYTES):
                try:
                    return _table(transaction.run(cast(LiteralString, query), parameters), limit, incomplete)
                finally:
                    with suppress(LimitError):  # a row past the row limit may be too large
                        transaction.close()  # rolls back


@contextmanager
def whole_result(store: Store, query: str, parameters: Mapping[str, Any]) -> Iterator[neo4j.Result]:
    """A read-only query with no limit on its rows or time, as an export needs."""
    _check_request(query, 1, LONGEST_TIMEOUT)
    with store.session("READ") as session, _query_errors(LONGEST_TIMEOUT):
        transaction = _checked_transaction(session, query, dict(parameters), LONGEST_TIMEOUT)
        try:
            yield transaction.run(cast(LiteralString, query), dict(parameters))
        finally:
            transaction.close()


def _checked_transaction(
    session: neo4j.Session, query: str, parameters: dict[str, Any], timeout: float
) -> neo4j.Transaction:
    plugins = session.run("SHOW USER DEFINED FUNCTIONS YIELD name").value()
    transaction = session.begin_transaction(timeout=timeout)
    with _query_errors(timeout, _EXPLAIN):
        summary = transaction.run(cast(LiteralString, _EXPLAIN + query), parameters).consume()
    if summary.query_type != "r" or summary.plan is None:
        raise _not_read_only()
    check_plan(summary.plan, plugins)
    return transaction


def check_plan(plan: Mapping[str, Any], plugin_functions: Iterable[str]) -> None:
    """Refuse what `EXPLAIN` calls a read, but reaches files, the network or the server's own state."""
    operators = list(_operators(plan))
    for name, details in operators:
        if name.startswith(("LoadCSV", "Show", "Terminate")) and name not in SHOW_ALLOWED:
            raise RefusedError(f"Read-only Cypher does not allow {name}. Query the graph instead.")
        if name == "ProcedureCall" and (called := details.partition("(")[0]) not in PROCEDURES_ALLOWED:
            raise RefusedError(f"Read-only Cypher does not allow the procedure {called}.")
    spelt = " ".join(details for _, details in operators).casefold()
    for function in plugin_functions:
        if f"{function.casefold()}(" in spelt:
            raise RefusedError(f"Read-only Cypher does not allow the plugin function {function}.")


def _operators(plan: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    yield (
        plan["operatorType"].partition("@")[0],
        str(plan.get("args", {}).get("Details", "")).replace("`", ""),
    )
    for child in plan.get("children", ()):
        yield from _operators(child)


def _check_request(query: str, limit: int, timeout: float) -> None:
    if len(query) > QUERY_LENGTH:
        raise LimitError(f"A query may have {QUERY_LENGTH:,} characters. Pass long values as parameters.")
    if not query.strip():
        raise InputError("The query is empty. Try MATCH (w:Work) RETURN w.title LIMIT 5.")
    if limit < 1 or not 0 < timeout <= LONGEST_TIMEOUT:
        raise InputError("The row limit must be above 0, and the timeout between 0 and 86,400 seconds.")


def _not_read_only() -> RefusedError:
    return RefusedError("This statement is not a plain read. To run it, use `loregraph cypher --write`.")


def _too_slow(timeout: float) -> LimitError:
    return LimitError(f"The query took more than {timeout:g} seconds. Narrow it, or raise --timeout.")


@contextmanager
def _query_errors(timeout: float, before: str = "") -> Iterator[None]:
    """Turn Neo4j's complaints about a user's query into Loregraph's errors.

    `before` is the text that was put in front of the query. It is subtracted from an error's column.
    """

    def position(found: re.Match[str]) -> str:
        return f"(line {found[1]}, column {int(found[2]) - len(before) * (found[1] == '1')})"

    try:
        yield
    except AuthError:
        raise
    except ClientError as error:
        if re.search("TimedOut|Terminated|LockClientStopped", error.code or ""):
            raise _too_slow(timeout) from error
        if re.search("AccessMode|Forbidden", error.code or ""):
            raise _not_read_only() from error
        raise InputError(
            f"Neo4j rejected the query: {_POSITION.sub(position, first_line(error))}."
        ) from error
    except (OverflowError, UnicodeError, RecursionError) as error:
        raise InputError(f"Cypher cannot hold this value ({error}). Change it.") from error


def _table(result: neo4j.Result, limit: int, incomplete: list[str]) -> Table:
    rows: list[list[Any]] = []
    size = 0
    for record in result:
        row = [plain(value, abridge=True) for value in record]
        size += len(to_json(row))
        if len(rows) == limit or size > RESULT_BYTES:
            return Table(list(result.keys()), rows, True, incomplete)
        rows.append(row)
    return Table(list(result.keys()), rows, False, incomplete)
