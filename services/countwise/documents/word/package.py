"""The parts inside a .docx and the relationships that lead to them."""

import posixpath
from zipfile import ZipFile

from lxml import etree

from countwise.documents.archives import DAMAGED, pack, unpack
from countwise.documents.word.markup import Element, child
from countwise.errors import InputError, TooLargeError

_CONTENT_TYPES = "[Content_Types].xml"
_RELATIONSHIPS = "http://schemas.openxmlformats.org/package/2006/relationships"
_PART_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.{}+xml"
# A node takes up to 30 times its bytes in memory. An essay at the length limit has far fewer.
_MOST_NODES = 1_000_000
# Word writes nothing near these. Past them, lxml's time grows with the square of the size.
_HAS_CROWDED_TAG = etree.XPath("boolean(//*/@*[200])")
_LONGEST_NAMESPACE = 1_000


class Package:
    def __init__(self, archive: ZipFile) -> None:
        self._files = {member.filename: unpack(archive, member) for member in archive.infolist()}
        self._parsed: dict[str, Element] = {}
        # Word for the web calls it document2.xml, so the name can't be assumed.
        link = self._link("", "officeDocument")
        if link is None:
            raise InputError("file", DAMAGED)
        self.main = _target("", link)
        self._link_types = link.get("Type", "").rpartition("/")[0]

    def xml(self, name: str) -> Element:
        """A part to read or to change in place."""
        if name not in self._parsed:
            self._parsed[name] = _parse(self._files.get(name, b""))
        return self._parsed[name]

    def content_types(self) -> Element:
        return self.xml(_CONTENT_TYPES)

    def related(self, kind: str) -> str | None:
        """The name of the main part's `footnotes`, `comments` or the like."""
        link = self._link(self.main, kind)
        return None if link is None else _target(self.main, link)

    def stories(self) -> list[Element]:
        """The parts with the essay's prose, the main one first."""
        names = (self.main, self.related("footnotes"), self.related("endnotes"))
        return [self.xml(name) for name in dict.fromkeys(names) if name]

    def add(self, kind: str, root: Element) -> None:
        name = posixpath.join(posixpath.dirname(self.main), f"{kind}.xml")
        self._parsed[name] = root
        types = self.content_types()
        if not any(entry.get("PartName") == f"/{name}" for entry in types):
            child(types, "Override", PartName=f"/{name}", ContentType=_PART_TYPE.format(kind))
        links = self._parsed.setdefault(
            _links_of(self.main),
            etree.Element(f"{{{_RELATIONSHIPS}}}Relationships", nsmap={None: _RELATIONSHIPS}),
        )
        link_type = f"{self._link_types}/{kind}"
        child(links, "Relationship", Id=f"countwise-{kind}", Type=link_type, Target=f"{kind}.xml")

    def save(self) -> bytes:
        written = {
            name: etree.tostring(root, xml_declaration=True, encoding="UTF-8", standalone=True)
            for name, root in self._parsed.items()
        }
        files = self._files | written
        return pack(item for item in files.items() if not item[0].endswith("/"))

    def _link(self, source: str, kind: str) -> Element | None:
        if _links_of(source) not in self._files:
            return None
        links = self.xml(_links_of(source))
        return next((link for link in links if link.get("Type", "").endswith(f"/{kind}")), None)


def _parse(content: bytes) -> Element:
    if content.count(b"<") + content.count(b"=") > _MOST_NODES:
        raise TooLargeError(
            "file", f"This document passes the limit, {_MOST_NODES:,} XML tags and attributes."
        )
    parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
    try:
        root = etree.fromstring(content, parser)
    except etree.XMLSyntaxError:
        raise InputError("file", DAMAGED) from None
    if root.getroottree().docinfo.doctype:  # the format forbids one
        raise InputError("file", DAMAGED)
    namespaces = ("".join(pair or ()) for _, pair in etree.iterwalk(root, events=("start-ns",)))
    if _HAS_CROWDED_TAG(root) or any(len(name) > _LONGEST_NAMESPACE for name in namespaces):
        raise InputError("file", DAMAGED)
    return root


def _links_of(source: str) -> str:
    folder, name = posixpath.split(source)
    return posixpath.join(folder, "_rels", f"{name}.rels")


def _target(source: str, link: Element) -> str:
    path = posixpath.join("/", posixpath.dirname(source), link.get("Target", ""))
    return posixpath.normpath(path).lstrip("/")
