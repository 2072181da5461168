"""The formats in which a whole work may come."""

from ..files import InputFile
from .document import Document, NoTextError, check_length

PLAIN_SUFFIXES = (".txt", ".text", ".md")
HTML_SUFFIXES = (".html", ".htm", ".xhtml")
RICH_SUFFIXES = (".epub", ".pdf", ".docx", ".tei", *HTML_SUFFIXES)
# People keep books in these too, but no well-kept library reads them.
UNREAD_SUFFIXES = (".mobi", ".azw", ".azw3", ".doc", ".odt", ".rtf", ".djvu", ".fb2")


def read_document(file: InputFile, encoding: str) -> Document:
    """Read a file in the format that its suffix names. An unknown suffix is read as plain text."""
    from . import epub, html, pdf, plain, tei, word

    by_suffix = {
        ".epub": epub.read_epub,
        ".pdf": pdf.read_pdf,
        ".docx": word.read_docx,
        ".xml": tei.read_tei,
        ".tei": tei.read_tei,
    }
    if file.suffix in UNREAD_SUFFIXES:
        raise NoTextError(
            file.where, f"a {file.suffix} file; convert it to EPUB, DOCX or text, as with Calibre"
        )
    if file.suffix in by_suffix:
        document = by_suffix[file.suffix](file)
    else:
        document = (html.read_html if file.suffix in HTML_SUFFIXES else plain.read_plain)(file, encoding)
    check_length(sum(len(block.text) for block in document.blocks), file.where)
    return document
