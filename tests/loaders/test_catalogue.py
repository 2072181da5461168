import hashlib
import threading
import zipfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from loregraph.api.registry import SYSTEMS
from loregraph.graph.errors import DownloadError, InputError, NotFoundError
from loregraph.loaders.books.sources import read_plots
from loregraph.loaders.catalogue import entries, fetch, find_entry


@pytest.fixture
def archive(tmp_path):
    (tmp_path / "site").mkdir()
    with zipfile.ZipFile(tmp_path / "site" / "tiny.zip", "w") as packed:
        packed.writestr("top/plots/a.csv", "title,plot\nKim,A boy spies.\n")
        packed.writestr("top/plots-old/b.csv", "title,plot\nEmma,She meddles.\n")
    return tmp_path / "site" / "tiny.zip"


@pytest.fixture
def publish(archive, tmp_path, monkeypatch):
    """Serves the archive on loopback, and writes a catalogue with the given fields for it."""
    server = ThreadingHTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=archive.parent)
    )
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    monkeypatch.setenv("LOREGRAPH_CATALOGUE", str(tmp_path / "more.toml"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.delenv("LOREGRAPH_MIRROR", raising=False)

    def publish(**fields):
        entry = {
            "kind": "books",
            "description": "A test",
            "licence": "CC0",
            "credit": "None",
            "file": "tiny.zip",
        }
        entry |= {"url": f"http://127.0.0.1:{server.server_port}/tiny.zip", "size": archive.stat().st_size}
        lines = [f"{name} = {value!r}" for name, value in (entry | fields).items()]
        (tmp_path / "more.toml").write_text("\n".join(["[tiny]", *lines]).replace("True", "true"))

    yield publish
    server.shutdown()
    server.server_close()


def test_the_bundled_catalogue(monkeypatch):
    monkeypatch.delenv("LOREGRAPH_CATALOGUE", raising=False)
    assert all(entry.url.startswith("https://") for entry in entries())
    assert len({entry.file for entry in entries()}) == len(entries())
    assert (find_entry("DDI2013").kind, find_entry("ddi2013").size_text) == ("drugs", "about 1.5 MB")
    with pytest.raises(NotFoundError, match="try ddi2013"):
        find_entry("ddi-2013")


def test_an_entry_may_have_any_kind_that_loads(publish):
    for kind in (kind.name for system in SYSTEMS for kind in system.kinds):
        publish(kind=kind)
        assert find_entry("tiny").kind == kind


def test_a_corpus_is_fetched_once(publish, archive, tmp_path):
    publish(sha256=hashlib.sha256(archive.read_bytes()).hexdigest())
    received = []
    path = fetch("tiny", tmp_path / "data", received.append)
    assert path.read_bytes() == archive.read_bytes()
    assert sum(received) == archive.stat().st_size
    archive.unlink()
    assert fetch("tiny", tmp_path / "data") == path


def test_only_the_member_is_loaded(publish, tmp_path):
    publish(member="top/plots")
    assert [plot.title for plot in read_plots(fetch("tiny", tmp_path / "data"))] == ["Kim"]
    publish(member="top/absent")
    with pytest.raises(DownloadError, match="holds no top/absent"):
        fetch("tiny", tmp_path / "data")


@pytest.mark.parametrize("fields", [{"sha256": "0" * 64}, {"size": 5}, {"approximate": True}])
def test_a_wrong_file_is_not_kept(publish, archive, tmp_path, fields):
    publish(**fields)
    archive.write_text("<html>Moved</html>")
    with pytest.raises(DownloadError, match="discarded"):
        fetch("tiny", tmp_path / "data")
    assert list((tmp_path / "data").iterdir()) == []


@pytest.mark.parametrize(
    "fields", [{"file": "../x"}, {"member": "a/../.."}, {"kind": "poems"}, {"size": "big"}, {"colour": "red"}]
)
def test_a_wrong_entry_is_named(publish, fields):
    publish(**fields)
    with pytest.raises(InputError, match=rf"more\.toml.*{next(iter(fields))}"):
        entries()
