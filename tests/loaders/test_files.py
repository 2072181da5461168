import bz2
import gzip
import hashlib
import io
import lzma
import random
import tarfile
import tracemalloc
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from loregraph.graph.errors import InputError, LimitError
from loregraph.loaders import archives, files
from loregraph.loaders.files import InputFile, file_keys, fingerprint, plain_name, walk
from loregraph.loaders.xmlfiles import parse_xml

MEMBERS = {"a/one.txt": b"one", "b/two.TXT": b"two", "b/x.png": b"", ".git/a.txt": b"", "__MACOSX/b.txt": b""}


def tar_of(members, compression=""):
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode=f"w:{compression}") as archive:
        for name, content in members.items():
            info = tarfile.TarInfo(name)
            info.size = len(content)
            archive.addfile(info, io.BytesIO(content))
    return data.getvalue()


def zip_of(members, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


def write(folder, members):
    for name, content in members.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder / name


def read(path, suffixes=(".txt",)):
    return [(file.name, file.text()) for file in walk(path, suffixes)]


def in_memory(data):
    return InputFile("a.txt", "a.txt", True, lambda: io.BytesIO(data))


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("c.tar", tar_of(MEMBERS)),
        ("c.tgz", tar_of(MEMBERS, "gz")),
        ("c.tar.xz", tar_of(MEMBERS, "xz")),
        ("c.tar.bz2", tar_of(MEMBERS, "bz2")),
        ("unpacked-by-a-browser.tar.gz", tar_of(MEMBERS)),
        ("packed.tar", tar_of(MEMBERS, "bz2")),
        ("lzma.zip", zip_of(MEMBERS, zipfile.ZIP_LZMA)),
        ("bzip2.zip", zip_of(MEMBERS, zipfile.ZIP_BZIP2)),
        ("c.ZIP", zip_of(MEMBERS)),
        ("c.zip.gz", gzip.compress(zip_of(MEMBERS))),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_archive_reads_like_its_folder(tmp_path, name, data):
    write(tmp_path / "folder", MEMBERS | {"~$lock.txt": b""})
    expected = [("a/one.txt", "one"), ("b/two.TXT", "two")]
    assert read(write(tmp_path, {name: data})) == read(tmp_path / "folder") == expected


@pytest.mark.parametrize(("suffix", "module"), [("gz", gzip), ("bz2", bz2), ("xz", lzma)])
def test_a_named_file_is_read_whatever_its_suffix(tmp_path, suffix, module):
    (file,) = walk(write(tmp_path, {f".My.Dat.{suffix}": module.compress(b"text")}), [".txt"])
    assert (file.stem, file.suffix, file.named, file.text()) == (".My", ".dat", True, "text")


def test_archives_in_a_folder_are_opened_but_workbooks_are_not(tmp_path):
    write(tmp_path, {"b.zip": zip_of({"in.tar": tar_of({"x.txt": b"x"})}), "a.xlsx": zip_of({"y.txt": b"y"})})
    assert read(tmp_path) == [("b.zip/in.tar/x.txt", "x")]


@pytest.mark.parametrize("name", ["../../up.txt", "/abs.txt", "a/../../up.txt", "..\\up.txt", "C:\\abs.txt"])
@pytest.mark.parametrize(("archive", "pack"), [("a.tar", tar_of), ("a.zip", zip_of)])
def test_a_path_that_leaves_its_archive_is_refused(tmp_path, name, archive, pack):
    with pytest.raises(InputError, match="leaves it"):
        read(write(tmp_path, {archive: pack({name: b""})}))


def test_names_as_windows_and_macos_pack_them(tmp_path):
    assert read(write(tmp_path, {"a.tar": tar_of({"./d\\a..b.txt": b""})})) == [("d/a..b.txt", "")]
    unflagged = zip_of({"Molie__re.txt": b""}).replace(b"e__", "e\u0300".encode())
    assert read(write(tmp_path, {"a.zip": unflagged})) == [("Molière.txt", "")]


@pytest.mark.parametrize(
    ("data", "remedy"),
    [(rb"{\rtf1\ansi Hello}", "plain text"), (zip_of({"word/a.xml": b""}), "Office"), (b"%PDF-1.7", "PDF")],
    ids=["rtf", "docx", "pdf"],
)
def test_a_document_is_not_taken_for_text(data, remedy):
    with pytest.raises(InputError, match=remedy):
        in_memory(data).text("latin-1")


def test_a_link_loop_is_walked_once(tmp_path):
    write(tmp_path, {"d/a.txt": b"a"})
    (tmp_path / "d" / "loop").symlink_to(tmp_path)
    (tmp_path / "alias").symlink_to(tmp_path / "d")
    assert read(tmp_path) == [("d/a.txt", "a")]


NOISE = {f"{n}.txt": random.Random(n).randbytes(700).hex().encode() for n in range(4)}


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("cut.tar.xz", tar_of(NOISE, "xz")[:-200]),
        ("no-checksum.tar.gz", tar_of(NOISE, "gz")[:-4]),
        ("between-members.tar", tar_of(NOISE)[:2048]),
        ("in-a-member.tar", tar_of(NOISE)[:3000]),
        ("bad-header.tar", tar_of(NOISE)[:2048] + b"x" * 512 + tar_of(NOISE)[2560:]),
        ("cut.zip", zip_of(NOISE)[:-50]),
        ("cut.txt.gz", gzip.compress(b"abc" * 99)[:-9]),
        ("page.txt.xz", b"<html>"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_damage_is_reported(tmp_path, name, data):
    with pytest.raises(InputError, match=f"{name}.* cut short"):
        read(write(tmp_path, {name: data}))


def test_missing_files_are_reported(tmp_path):
    with pytest.raises(InputError, match="does not exist"):
        read(tmp_path / "absent")
    (tmp_path / "broken.txt").symlink_to(tmp_path / "absent")
    with pytest.raises(InputError, match=r"broken\.txt cannot be read"):
        read(tmp_path)


def test_limits(tmp_path, monkeypatch):
    nested = zip_of({"a.txt": b"a"})
    for _ in range(archives.MAX_NESTING):
        nested = zip_of({"inner.zip": nested})
    with pytest.raises(LimitError, match="nests"):
        read(write(tmp_path, {"nested.zip": nested}))
    monkeypatch.setattr(archives, "FREE_EXPANSION_BYTES", 10_000)
    zeros = bytes(5_000_000)
    for name, data in {"a.txt.xz": lzma.compress(zeros), "a.zip": zip_of({"a.txt": zeros})}.items():
        with pytest.raises(LimitError, match="times its size"):
            read(write(tmp_path, {name: data}))
    monkeypatch.setattr(archives, "MAX_WHOLE_BYTES", 1000)
    with pytest.raises(LimitError, match="split it"):
        in_memory(zeros).text()
    monkeypatch.setattr(files, "MAX_LINE_CHARS", 100_000)
    with pytest.raises(LimitError, match="has a line"):
        list(in_memory(zeros).lines())


def test_lines_stream_in_flat_memory(tmp_path):
    path = write(
        tmp_path, {"big.tar.gz": tar_of({"big.txt": (bytes(range(48, 123)) * 13 + b"\n") * 40_000}, "gz")}
    )
    tracemalloc.start()
    count = sum(1 for file in walk(path) for _ in file.lines())
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == 40_000
    assert peak < 20_000_000


@given(
    st.lists(st.text(st.characters(codec="utf-8", exclude_characters="\r\n\ufeff")), min_size=1),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_lines_survive_any_line_end_and_byte_order_mark(lines, end, encoding):
    file = in_memory((end.join(lines) + end).encode(encoding))
    assert list(file.lines()) == lines
    assert file.text() == "\n".join(lines) + "\n"


def test_another_encoding_must_be_named():
    file = in_memory("Brontë".encode("cp1252"))
    assert file.text("cp1252") == "Brontë"
    with pytest.raises(InputError, match=r"a\.txt is not utf-8.*--encoding"):
        list(file.lines())
    with pytest.raises(InputError, match="not known"):
        file.text("zlib")


def test_plain_name(tmp_path):
    (tmp_path / "v1.2").mkdir()
    names = ["plays.tar.xz", "plays.tgz", "my.books.CSV.gz", tmp_path / "v1.2"]
    assert [plain_name(name) for name in names] == ["plays", "plays", "my.books", "v1.2"]


def test_fingerprint_follows_visible_content(tmp_path):
    assert fingerprint(write(tmp_path, {"a.txt": b"a"})) == hashlib.sha256(b"a").hexdigest()
    before = fingerprint(tmp_path)
    write(tmp_path, {".DS_Store": b"x"})
    assert fingerprint(tmp_path) == before
    (tmp_path / "a.txt").rename(tmp_path / "b.txt")
    assert fingerprint(tmp_path) != before


def test_keys_have_folders_only_where_stems_repeat():
    names = ["top/a/1.txt", "top/b/1.txt", "top/b/2.txt.gz", "top/b/3.txt", "top/b/3.md"]
    assert list(file_keys(names).values()) == ["a/1", "b/1", "2", "b/3.txt", "b/3.md"]


@given(st.sets(st.from_regex(r"([ab]/){0,2}x(\.txt|\.md){0,3}", fullmatch=True)))
def test_keys_are_distinct(names):
    assert len(set(file_keys(names).values())) == len(names)


def test_xml_follows_its_declaration():
    xml = '\n<?xml version="1.0" encoding="ISO-8859-1"?><a><!-- note -->Molière</a>'
    assert parse_xml(in_memory(xml.encode("latin-1"))).text == "Molière"
    with pytest.raises(InputError, match="line 2"):
        parse_xml(in_memory(b"<a>\n</b>"))


@pytest.mark.parametrize(
    "data",
    [
        b'<!DOCTYPE a SYSTEM "tei2.dtd"><a>Moli&egrave;re</a>',
        '<!DOCTYPE a [<!ENTITY egrave "ère">]><a>Moli&egrave;</a>'.encode(),
        b'<!DOCTYPE a SYSTEM "tei2.dtd" [<!ENTITY % ISOlat1 SYSTEM "iso-lat1.ent"> %ISOlat1;]>'
        b"<a>Moli&egrave;re</a>",
        '\n<?xml version="1.0"?><a>Molière</a>'.encode("utf-8-sig"),
        '<?xml version="1.0" encoding="UTF-8"?><a>Molière</a>'.encode("utf-16"),
        '<?xml version="1.0" encoding="ISO-8859-1"?><a>Molière</a>'.encode("utf-8-sig"),
    ],
)
def test_xml_as_older_editions_and_notepad_leave_it(data):
    assert parse_xml(in_memory(data)).text == "Molière"


@pytest.mark.parametrize("data", [b"", b"<a>&unknown;</a>", b"<a><b>cut"])
def test_broken_xml_loses_no_text_silently(data):
    with pytest.raises(InputError, match="XML"):
        parse_xml(in_memory(data))


def test_xml_reads_no_other_file(tmp_path):
    other = write(tmp_path, {"other.txt": b"private"})
    with pytest.raises(InputError):
        parse_xml(in_memory(f'<!DOCTYPE a [<!ENTITY e SYSTEM "{other.as_uri()}">]><a>&e;</a>'.encode()))


def test_xml_limits():
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    for xml in ["<a>" * 999 + "</a>" * 999, f'<!DOCTYPE a [<!ENTITY e0 "ha">{entities}]><a>&e9;</a>']:
        with pytest.raises(LimitError):
            parse_xml(in_memory(xml.encode()))
