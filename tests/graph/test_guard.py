import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from loregraph.api import BusyError, InputError, LimitError, RefusedError
from loregraph.graph import guard, meter
from support import snapshot


@pytest.mark.parametrize(
    "query",
    [
        "CREATE (n:Probe)",
        "MATCH (n) /* RETURN n */ DETACH DELETE n",
        "CALL () { CREATE (:Probe) } RETURN 1",
        "CREATE INDEX probe FOR (n:Probe) ON (n.x)",
        "SHOW USERS",
        "SHOW DATABASES",
        "SHOW SETTINGS",
        "SHOW TRANSACTIONS",
        "TERMINATE TRANSACTIONS 'neo4j-transaction-0'",
        "CALL dbms.listConfig()",
        "CALL db.clearQueryCaches()",
        "CALL db.stats.clear('QUERIES')",
        "RETURN COUNT { CALL `db`.`stats`.`status`() YIELD section RETURN section }",
        "LOAD CSV FROM 'file:///rows.csv' AS row RETURN row",
    ],
)
def test_what_is_no_plain_read_is_refused(module_lg, query):
    with pytest.raises(RefusedError):
        module_lg.cypher(query)
    assert snapshot(module_lg) == []


def test_the_system_database_is_out_of_reach(module_lg):
    with pytest.raises((RefusedError, InputError)):  # Neo4j 5 itself rejects this
        module_lg.cypher("USE system SHOW DATABASES")


def test_reads_that_only_sound_dangerous_run(module_lg):
    assert module_lg.cypher("RETURN 'CREATE (n); LOAD CSV' AS a, $b AS b", {"b": [1]}).objects() == [
        {"a": "CREATE (n); LOAD CSV", "b": [1]}
    ]
    assert ["Loregraph"] in module_lg.cypher("CALL db.labels()").rows


def test_values_come_as_json(module_lg):
    query = (
        "MATCH p = (:Lock)-->() RETURN p, date('2020-01-02'), duration('P1D'), point({x: 1, y: 2}), 0.0 / 0.0"
    )
    [[path, *rest]] = module_lg.cypher(query).rows
    guards = {"_type": "GUARDS", "_start": path[0]["_id"], "_end": path[2]["_id"]}
    assert (path[0]["id"], path[1]) == ("loregraph:lock", guards)
    assert rest == ["2020-01-02", "P1D", [1, 2], "nan"]


def test_a_long_result_is_cut_and_says_so(module_lg):
    table = module_lg.cypher("UNWIND range(1, 1000000000) AS n RETURN n", limit=3)
    assert (table.rows, table.truncated) == ([[1], [2], [3]], True)
    assert not module_lg.cypher("UNWIND range(1, 3) AS n RETURN n", limit=3).truncated


@pytest.mark.parametrize(
    "query",
    [
        "RETURN range(1, 1000000)",
        "WITH reduce(s = 'x', i IN range(1, 20) | s + s) AS s RETURN [i IN range(1, 10) | s]",
        "RETURN size([i IN range(1, 1000000000) | toString(i)])",
    ],
)
def test_a_huge_value_harms_neither_side(module_lg, query, monkeypatch):
    monkeypatch.setattr(meter, "ROW_BYTES", 1 << 20)
    pid = module_lg.status().pid
    with pytest.raises(LimitError, match=r"MiB|memory"):
        module_lg.cypher(query)
    assert (module_lg.cypher("RETURN 1").rows, module_lg.status().pid) == ([[1]], pid)


def test_many_large_rows_are_cut(module_lg, monkeypatch):
    monkeypatch.setattr(guard, "RESULT_BYTES", 1 << 20)
    table = module_lg.cypher("UNWIND range(1, 50) AS n RETURN reduce(s = 'x', i IN range(1, 18) | s + s)")
    assert (len(table.rows), table.truncated) == (3, True)


def test_a_slow_query_is_stopped(module_lg):
    with pytest.raises(LimitError, match="seconds"):
        module_lg.cypher(
            "UNWIND range(1, 100000) AS a UNWIND range(1, 100000) AS b RETURN sum(a % b)", timeout=0.5
        )


def test_the_deadline_and_the_bound_hold_where_the_server_does_not_stop(module_lg, monkeypatch):
    stuck, release = guard.Guard(module_lg.store), threading.Event()
    monkeypatch.setattr(stuck, "_checked", lambda *_: release.wait())
    with ThreadPoolExecutor(guard.AT_ONCE) as pool:
        futures = [pool.submit(stuck.read, "RETURN 1", {}, 1, 0.2) for _ in range(guard.AT_ONCE)]
    assert all(type(future.exception()) is LimitError for future in futures)
    with pytest.raises(BusyError):
        stuck.read("RETURN 1", {}, 1, 0.2)
    release.set()


@pytest.mark.parametrize("query", ["RETRUN 1", "RETURN $missing", "RETURN 1 / 0", " ", "PROFILE RETURN 1"])
def test_mistakes_give_one_line(module_lg, query):
    with pytest.raises(InputError) as error:
        module_lg.cypher(query)
    assert "\n" not in str(error.value)


def test_a_function_that_is_listed_as_a_plugin_is_found_in_a_real_plan(module_lg):
    query = """EXPLAIN MATCH (n)
        WHERE EXISTS { MATCH (n)--(m) WHERE `vector`.similarity.COSINE(n.a, m.a) > 0 } RETURN n"""
    with module_lg.store.session() as session:
        plan = session.run(query).consume().plan
    guard.check_plan(plan, ["apoc.text.join"])
    with pytest.raises(RefusedError, match="plugin function"):
        guard.check_plan(plan, ["vector.similarity.cosine"])


def test_write_writes_and_outdates_caches(module_lg):
    revision = module_lg.store.revision("books")
    assert module_lg.cypher(
        "CREATE (n:Probe {x: 1}) WITH n, n.x AS x DELETE n RETURN x", write=True
    ).rows == [[1]]
    assert module_lg.store.revision("books") != revision
