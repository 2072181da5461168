"""A run of Neo4j on a scratch store, from which Java learns the classes that a start needs."""

import os
import tempfile
from pathlib import Path

from neo4j import GraphDatabase

from .quick_start import PORTABLE, cache_file
from .server import USER, PrivateServer

# What the first question of a command typically does, so that the planner's classes are in the cache too.
QUERIES = (
    "CREATE CONSTRAINT FOR (n:Item) REQUIRE n.id IS UNIQUE",
    "CREATE FULLTEXT INDEX words FOR (n:Item) ON EACH [n.text]",
    "CREATE VECTOR INDEX meaning FOR (n:Item) ON n.vector",
    "UNWIND range(1, 9) AS id MERGE (n:Item {id: id}) SET n.text = 'a word', n.vector = [0.1, 0.2 * id] "
    "MERGE (n)-[:IN]->(:Group {size: id})",
    "CALL db.awaitIndexes()",
    "SHOW INDEXES",
    "CALL db.index.fulltext.queryNodes('words', 'word') YIELD node RETURN node ORDER BY node.id LIMIT 3",
    "MATCH (n:Item) WHERE n.id IN [1, 2] AND EXISTS { (n)-->() } OPTIONAL MATCH (n)-[:IN*0..2]->(other) "
    "RETURN properties(n), count(*), collect(DISTINCT other {.size}), COLLECT { MATCH (n)--(m) RETURN m }",
)


def main() -> None:
    os.nice(10)
    with tempfile.TemporaryDirectory(dir=cache_file().parent) as scratch:
        made = Path(scratch, cache_file().name)
        server = PrivateServer(Path(scratch), (*PORTABLE, f"-XX:AOTCacheOutput={made}"))
        server.create()
        try:
            server.start()
            with GraphDatabase.driver(server.uri(), auth=(USER, server.password())) as driver:
                for query in QUERIES:
                    driver.execute_query(query)
        finally:
            server.stop(patience=600)
        made.replace(cache_file())


if __name__ == "__main__":
    main()
