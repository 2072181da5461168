"""The words of a TEI element, however lines, pages and tokens break them."""

import re
import unicodedata

from lxml import etree  # pyright: ignore[reportAttributeAccessIssue]

from ..xmlfiles import Element

_NOT_SPEECH = ("{*}speaker", "{*}stage", "{*}head", "{*}move", "{*}castList", "{*}desc")
_BREAKS = ("{*}lb", "{*}pb", "{*}cb", "{*}milestone")
# XML's own white space is layout, so what the markup means is put into the text as private-use characters:
# the end of a verse or paragraph, a place without a space, a break inside a word, and one that may be so.
_LINE_END, _JOIN, _IN_WORD, _BREAK = "\ue000", "\ue001", "\ue002", "\ue003"
_MARKS = re.compile(f"[{_JOIN}{_IN_WORD}{_BREAK}\xad¬]")
_BROKEN_WORD = re.compile(
    rf"[-‐¬⸗=∣]? ?(?:{_BREAK} ?)*+{_IN_WORD}[ {_BREAK}{_IN_WORD}]*+"
    rf"|(?<=[^\W\d])(?:[-‐⸗](?= ?{_BREAK}[ {_BREAK}]*+[a-zß-ÿ])|[\xad¬])[ {_BREAK}]*+"
)
_OPENING = ("(", "[", "“", "‘", "„", "«", "¿", "¡")


def mark_words(root: Element) -> None:
    """Mark word boundaries in the tree, and choose among variant readings. Call it before the others."""
    for choice in list(root.iter("{*}choice")):
        if len(choice) > 1:
            etree.strip_elements(choice, "{*}sic", "{*}orig", "{*}abbr", with_tail=False)
    for apparatus in list(root.iter("{*}app")):  # the lemma, or else the first reading
        for reading in list(apparatus.iter("{*}lem", "{*}rdg"))[1:]:
            reading.clear(keep_tail=True)
    for element in root.iter(*_BREAKS):
        if element.get("break") == "no" or element.get("type") in ("inWord", "worddiv"):
            element.text = _IN_WORD
        elif element.get("break") == "yes" or not element.tag.endswith(("pb", "cb")):
            element.text = " " if element.get("break") == "yes" else _BREAK
    for glyph in root.iter("{*}g"):
        if glyph.get("ref") in ("char:EOLhyphen", "char:EOLunhyphen"):  # the Text Creation Partnership's
            glyph.text = _IN_WORD
    is_tokenised = root.find(".//{*}w") is not None
    for token in root.iter("{*}w", "{*}pc"):
        if token.get("force") == "strong":
            token.text = f"{token.text or ''}{_JOIN}"  # a hyphen that belongs to the word
        elif is_tokenised and not token.getparent().tag.endswith("}w"):
            _mark_token(token)


def _mark_token(token: Element) -> None:
    """A word stands between spaces unless `join` says otherwise. Punctuation leans on its word."""
    join, text = token.get("join"), (token.text or "").strip()
    if join is None and token.tag.endswith("pc"):
        join = "right" if text in _OPENING else "both" if text in ("-", "—") else "left"
    elif join is None and (regular := token.get("reg")):
        del token[:]
        token.text = regular
    token.text = (_JOIN if join in ("left", "both") else " ") + (token.text or "")
    if join in ("right", "both"):
        token.tail = _JOIN + (token.tail or "")


def text_of(element: Element | None) -> str:
    if element is None:
        return ""
    return _resolved(etree.tostring(element, method="text", encoding="unicode", with_tail=False))


def own_text(element: Element) -> str:
    """The words before its first child, which is mostly a direction or an id; else all of its text."""
    return _resolved(element.text or "") or text_of(element)


def spoken_text(speech: Element) -> str:
    """A speech's text, one line for each verse or paragraph, without labels and directions.

    This modifies the element.
    """
    for tags, gap in ((("{*}l", "{*}p", "{*}ab"), _LINE_END), (("{*}s", "{*}stage"), " ")):
        for element in speech.iter(*tags):
            element.tail = gap + (element.tail or "")
    etree.strip_elements(speech, *_NOT_SPEECH, with_tail=False)
    return "\n".join(filter(None, map(str.strip, text_of(speech).split(_LINE_END))))


def _resolved(marked: str) -> str:
    text = " ".join(marked.split())
    if _MARKS.search(text):
        text = " ".join(_BROKEN_WORD.sub("", text).replace(_BREAK, " ").split())
        text = re.sub(f" ?{_JOIN}[ {_JOIN}]*+", "", text)
    return unicodedata.normalize("NFC", text.replace("ſ", "s"))
