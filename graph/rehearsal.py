"""A run of Neo4j on a scratch store, from which Java learns the classes that a start needs."""

import os
import tempfile
from pathlib import Path
from typing import LiteralString

from neo4j import GraphDatabase

from .quick_start import PORTABLE, cache_file
from .server import USER, PrivateServer

SETUP = (
    "CREATE CONSTRAINT FOR (n:Item) REQUIRE n.id IS UNIQUE",
    "CREATE FULLTEXT INDEX words FOR (n:Item) ON EACH [n.text]",
    "CREATE VECTOR INDEX meaning FOR (n:Item) ON n.vector",
    "CALL db.awaitIndexes()",
)
# What the first question of a command typically does, so that the planner's classes are in the cache too.
QUERIES = (
    "UNWIND range(1, 9) AS id MERGE (n:Item {id: id}) SET n.text = 'a word', n.vector = [0.1, 0.2 * id] "
    "MERGE (n)-[:IN]->(:Group {size: id})",
    "SHOW INDEXES",
    "CALL db.index.fulltext.queryNodes('words', 'word') YIELD node RETURN node ORDER BY node.id LIMIT 3",
    "MATCH (n:Item) WHERE n.id IN [1, 2] AND EXISTS { (n)-->() } OPTIONAL MATCH (n)-[:IN*0..2]->(other) "
    "RETURN properties(n), count(*), collect(DISTINCT other {.size}), COLLECT { MATCH (n)--(m) RETURN m }",
    "MATCH (n:Item {id: 1}) CALL (n) { MATCH (n)--(m:Group|Item) RETURN m } WITH n, m ORDER BY m.size DESC "
    "RETURN CASE WHEN n.text STARTS WITH 'a' THEN coalesce(m.size, 0) END, COUNT { (n)--() }, "
    "[(n)-->(other) | toString(other.size)], [key IN keys(n) WHERE key <> 'id' | n[key]]",
)


def main() -> None:
    """Record a second start, since a store with data and indexes starts differently from a new one."""
    os.nice(10)
    with tempfile.TemporaryDirectory(dir=cache_file().parent) as scratch:
        made = Path(scratch, cache_file().name)
        _run(PrivateServer(Path(scratch)), SETUP + QUERIES)
        _run(PrivateServer(Path(scratch), (*PORTABLE, f"-XX:AOTCacheOutput={made}")), QUERIES)
        made.replace(cache_file())


def _run(server: PrivateServer, queries: tuple[LiteralString, ...]) -> None:
    server.create()
    try:
        server.start()
        with GraphDatabase.driver(server.uri(), auth=(USER, server.password())) as driver:
            for query in queries:
                driver.execute_query(query)
    finally:
        server.stop(patience=600)


if __name__ == "__main__":
    main()
