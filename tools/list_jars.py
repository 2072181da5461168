"""Rewrite graph/data/neo4j-jars.tsv for NEO4J_VERSION. It needs Maven; users' machines do not."""

import subprocess
import tempfile
from pathlib import Path

from loregraph.graph.downloads import sha256_of
from loregraph.graph.runtime import NEO4J_VERSION

LISTING = Path(__file__).resolve().parents[1] / "graph" / "data" / "neo4j-jars.tsv"
POM = """<project><modelVersion>4.0.0</modelVersion>
<groupId>loregraph</groupId><artifactId>jars</artifactId><version>1</version><dependencies><dependency>
<groupId>org.neo4j</groupId><artifactId>neo4j</artifactId><version>{version}</version>
</dependency></dependencies></project>"""
OPTIONS = ["-DincludeScope=runtime", "-Dmdep.useRepositoryLayout=true", "-DoutputDirectory=jars"]


def resolve_jars(version: str, folder: Path) -> list[Path]:
    """Neo4j's jars, below `folder`/jars in the repository's layout."""
    (folder / "pom.xml").write_text(POM.format(version=version), "ascii")
    subprocess.run(["mvn", "-q", "-B", "dependency:copy-dependencies", *OPTIONS], cwd=folder, check=True)
    return sorted((folder / "jars").rglob("*.jar"))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        rows = [
            f"{jar.relative_to(Path(scratch, 'jars')).as_posix()}\t{jar.stat().st_size}\t{sha256_of(jar)}\n"
            for jar in resolve_jars(NEO4J_VERSION, Path(scratch))
        ]
        LISTING.write_text("".join(rows), "ascii")
