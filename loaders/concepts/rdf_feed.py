"""Bytes on their way to the RDF parser, which needs some watching.

It lower-cases language tags, which rdflib tells apart. It gives no line for most faults in XML and JSON,
takes XML that was cut short for complete, holds a whole JSON-LD object in memory, and crashes or stalls
on deep nesting.
"""

import codecs
import io
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any
from xml.parsers import expat

from pyoxigraph import RdfFormat

from ...graph.errors import InputError, LimitError

MAX_DEPTH = 200  # of XML elements, JSON values and quoted triples
MAX_ENTITY_BYTES = 10_000
MAX_TOKEN_BYTES = 2**24  # the parser's own limit

_XML_START = re.compile(rb"\s*<(?:\?xml|!|[\w:.-]+\s+[\w:.-]+\s*=)")
_XML_ENCODING = re.compile(rb"""(<\?xml[^>]*?encoding\s*=\s*["'])([\w.-]+)""")
_ENTITY = re.compile(rb"<!ENTITY\s*%?\s*(\S+)\s([^<]*)")
_REFERENCE = re.compile(rb"&([^&;]+);")
_JSON_START = re.compile(rb"\s*(?:\{|\[\s*\{)")
_JSON_TOKEN = re.compile(rb'"(?:[^"\\]|\\.)*+(?:"|(\\?)\Z)|[][{},]', re.DOTALL)
_CONTEXT_FIRST = re.compile(rb'\s*\{\s*"@context"')
_GRAPH_OPENS = re.compile(rb'"@graph"\s*:\s*\[\Z')
_QUOTE_TOKEN = re.compile(rb"<<\(|\)>>")
_LANGUAGE = re.compile(
    rb"""(?:["']@|lang=["']|"@language"\s*:\s*"|"(?=[\w-]++"\s*:))([A-Za-z]{2,3}(?:-[A-Za-z0-9]+)*)(?![\w-])"""
)
_TURTLE_LANGUAGE = re.compile(rb"""@(?<=["']@)([A-Za-z]+(?:-[A-Za-z0-9]+)*)""")


class Feed(io.RawIOBase):
    """A stream over `chunks`, which end at line ends where they can. `line` is the last that it gave."""

    def __init__(self, chunks: Iterator[bytes], where: str) -> None:
        self.where, self.line = where, 0
        self.spellings: dict[str, str] = {}
        first = next(chunks, b"").removeprefix(codecs.BOM_UTF8)
        if first.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            raise InputError(f"{where} is UTF-16 text; save it as UTF-8.")
        if _XML_START.match(first):
            self.syntax = RdfFormat.RDF_XML
            self._pieces = self._xml(self._lines(self._utf8(first, chunks)))
        elif _JSON_START.match(first):
            self.syntax = RdfFormat.JSON_LD
            pieces = self._json(self._lines(chain([first], chunks)), bool(_CONTEXT_FIRST.match(first)))
            self._pieces = pieces
        else:
            self.syntax = RdfFormat.TURTLE  # of which N-Triples is a part
            self._pieces = self._turtle(chain([first], chunks))
        self._pending = memoryview(b"")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if not self._pending:
            self._pending = memoryview(next(filter(None, self._pieces), b""))
        size = min(len(buffer), len(self._pending))
        buffer[:size], self._pending = self._pending[:size], self._pending[size:]
        return size

    def _note_languages(self, pattern: re.Pattern[bytes], chunk: bytes) -> None:
        for tag in map(bytes.decode, dict.fromkeys(pattern.findall(chunk))):
            self.spellings.setdefault(tag.lower(), tag)

    def _check_depth(self, depth: int) -> None:
        if depth > MAX_DEPTH:
            raise LimitError(f"{self.where}, line {self.line}: this nests over {MAX_DEPTH} deep; flatten it.")

    def _lines(self, chunks: Iterable[bytes]) -> Iterator[bytes]:
        ended = True
        for chunk in chunks:
            self._note_languages(_LANGUAGE, chunk)
            for line in chunk.splitlines(keepends=True):
                self.line += ended
                ended = line.endswith((b"\n", b"\r"))
                yield line

    def _turtle(self, chunks: Iterable[bytes]) -> Iterator[bytes]:
        depth = 0
        for chunk in chunks:
            self._note_languages(_TURTLE_LANGUAGE, chunk)
            self.line += chunk.count(b"\n")
            for token in _QUOTE_TOKEN.findall(chunk) if depth or b"<<(" in chunk else ():
                depth = depth + 1 if token == b"<<(" else max(depth - 1, 0)
                self._check_depth(depth)
            yield chunk

    def _utf8(self, first: bytes, chunks: Iterator[bytes]) -> Iterator[bytes]:
        """XML in the encoding that it declares, as UTF-8."""
        declared = _XML_ENCODING.match(first := first.lstrip())
        encoding = declared[2].decode() if declared else "utf-8"
        if encoding.lower() == "utf-8":
            yield from chain([first], chunks)
            return
        try:
            "a".encode(encoding)
            source = chain([_XML_ENCODING.sub(rb"\1UTF-8", first, count=1)], chunks)
            yield from map(str.encode, codecs.iterdecode(source, encoding))
        except (LookupError, UnicodeError):
            raise InputError(f"{self.where} is not in its declared {encoding}; save it as UTF-8.") from None

    def _xml(self, lines: Iterable[bytes]) -> Iterator[bytes]:
        """Expat sees each line first. The prolog is held back until its entities are known to be small."""
        depth, started, held = 0, False, bytearray()

        def step(change: int) -> None:
            nonlocal depth, started
            depth, started = depth + change, True
            self._check_depth(depth)

        def opened(element: str, attributes: dict[str, str]) -> None:
            if not started and element.endswith("Ontology") and "ontologyIRI" in attributes:
                raise InputError(f"{self.where} is OWL/XML, which is not RDF; save it as RDF/XML or Turtle.")
            step(1)

        checker = expat.ParserCreate()
        checker.StartElementHandler = opened
        checker.EndElementHandler = lambda _: step(-1)
        checker.ExternalEntityRefHandler = lambda *_: 0
        try:
            for line in chain(lines, [b""]):
                in_prolog = not started
                checker.Parse(line, not line)
                held += line
                if started:
                    if in_prolog:
                        self._check_entities(bytes(held))
                    yield bytes(held).replace(b"\r\n", b"\n")
                    held.clear()
        except expat.ExpatError as error:
            cause = expat.ErrorString(error.code)
            fault = LimitError if "amplification" in cause else InputError
            raise fault(
                f"{self.where}, line {error.lineno}: this XML cannot be read ({cause}); mend it there."
            ) from None

    def _check_entities(self, prolog: bytes) -> None:
        """The parser expands each entity as it is declared, whether or not it is used."""
        sizes: dict[bytes, int] = {}
        for name, value in _ENTITY.findall(prolog):
            sizes[name] = len(value) + sum(sizes.get(inner, 0) for inner in _REFERENCE.findall(value))
            if sizes[name] > MAX_ENTITY_BYTES:
                raise LimitError(
                    f"{self.where} declares an entity of over {MAX_ENTITY_BYTES:,} bytes; write it out."
                )

    def _json(self, lines: Iterable[bytes], context_first: bool) -> Iterator[bytes]:
        """Rewrites {"@context": …, "@graph": […]} as an array of such objects with a few nodes each."""
        if not context_first:
            yield from (text for text, _ in self._json_tokens(lines))
            return
        head, in_head, in_graph, since_head = bytearray(), True, False, 0
        yield b"["
        for text, depth in self._json_tokens(lines):
            if in_head:
                head += text.replace(b"\n", b" ").replace(b"\r", b" ")
                in_graph = depth == 2 and text.endswith(b"[") and bool(_GRAPH_OPENS.search(head[-200:]))
                in_head = not in_graph and len(head) < MAX_TOKEN_BYTES
            in_graph &= depth >= 2
            since_head += len(text)
            if in_graph and depth == 2 and text.endswith(b",") and since_head > len(head):
                text, since_head = text[:-1] + b"]}," + head, 0
            yield text
        yield b"]"

    def _json_tokens(self, lines: Iterable[bytes]) -> Iterator[tuple[bytes, int]]:
        """The text in pieces that end at a bracket or comma of the top two levels, each with its depth."""
        depth, open_string = 0, b""
        for line in lines:
            text, start, end = open_string + line, 0, None
            for token in _JSON_TOKEN.finditer(text):
                if token[1] is not None:
                    end = token.start()
                elif not token[0].startswith(b'"'):
                    depth += (token[0] in b"[{") - (token[0] in b"]}")
                    self._check_depth(depth)
                    if depth <= 2:
                        yield text[start : token.end()], depth
                        start = token.end()
            open_string = b"" if end is None else text[end:]
            if len(open_string) > MAX_TOKEN_BYTES:
                raise LimitError(f"{self.where}, line {self.line}: a text is over 16 MB long; shorten it.")
            yield text[start:end], depth
        yield open_string, depth
