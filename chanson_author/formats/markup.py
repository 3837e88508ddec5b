"""XML for JPZ and APZ: written so that text stays text, read without expanding entities."""

import html.entities
import re
from contextlib import suppress
from xml.etree.ElementTree import Element, ParseError, SubElement, indent, tostring
from xml.parsers.expat import ErrorString

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from chanson_author.formats.foreign import Fault
from chanson_author.formats.rendered import Rendered, losses
from chanson_author.text.decoding import MAX_NESTING, decode

LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"

_FORBIDDEN = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_DECLARED = re.compile(rb"""<\?xml[^>]{0,80}encoding=["']((?:iso|windows|cp|koi)[\w-]+)""", re.I)
_NAMED_CHARACTER = re.compile(r"<!\[CDATA\[.*?(?:\]\]>|\Z)|&(\w{2,8});", re.DOTALL)


def add(parent: Element, tag: str, text: str | None = None, /, **attributes: object) -> Element:
    """A new child. `solve_state` is written `solve-state`; None leaves an attribute out."""
    given = {k.replace("_", "-"): str(v) for k, v in attributes.items() if v is not None}
    child = SubElement(parent, tag, given)
    child.text = text
    return child


def render_xml(root: Element, name: str, lost: dict[str, object]) -> Rendered:
    """The document, with a notice of what is `lost` and of what XML itself can't hold."""
    indent(root, "")
    text, replaced = _FORBIDDEN.subn(" ", tostring(root, "unicode").replace("\r", "&#13;"))
    return Rendered(
        f'<?xml version="1.0" encoding="UTF-8"?>\n{text}\n'.encode(),
        losses(name, lost | {"control characters, which become spaces": replaced}),
    )


def decode_declared(data: bytes, name: str) -> str:
    """A file's text, in the code page that it declares unless it is good UTF-8."""
    declared = _DECLARED.match(data)
    if declared and data.decode("utf-8", "ignore").encode() != data:
        with suppress(LookupError, UnicodeError):
            data = data.decode(declared[1].decode()).encode()
    return decode(data, name)


def parse_xml(text: str) -> Element:
    """The document's root, with tags in lower case and out of their namespaces."""
    body = text.lstrip()
    try:
        root: Element = fromstring(_NAMED_CHARACTER.sub(_numbered, body))
    except DefusedXmlException as error:
        raise Fault("it declares XML entities, which are never expanded") from error
    except ParseError as error:
        line = error.position[0] + text[: len(text) - len(body)].count("\n")
        place = f"line {line}, column {error.position[1] + 1}"
        raise Fault(f"the XML is broken at {place}: {ErrorString(error.code)}") from error
    level = [root]
    for _ in range(MAX_NESTING):
        for element in level:
            element.tag = element.tag.rpartition("}")[2].lower()
        level = [child for element in level for child in element]
    if level:
        raise Fault(f"it nests deeper than the limit of {MAX_NESTING} levels")
    return root


def _numbered(match: re.Match[str]) -> str:
    """Puzzle files often use HTML's names, such as `&eacute;`, which XML lacks."""
    code = html.entities.name2codepoint.get(match[1])
    return f"&#{code};" if code else match[0]


def text_of(element: Element | None) -> str:
    """An element's text without its formatting."""
    return "" if element is None else _inner_text(element).strip()


def _inner_text(element: Element) -> str:
    inner = "".join(_inner_text(child) + (child.tail or "") for child in element)
    return "\n" * (element.tag == "br") + (element.text or "") + inner
