"""Make WordprocessingML elements in a document's own namespace, with ids that it hasn't used."""

from collections.abc import Sequence
from copy import deepcopy
from itertools import count

from lxml import etree

from countwise.errors import TooLargeError

type Element = etree._Element

AUTHOR = "Countwise"
_XML_SPACE = "{http://www.w3.org/XML/1998/namespace}space"
# Marking copies a run's formatting for every edit. Word's own needs a small fraction of this.
_COPIED_BYTES = 100_000
_COPIED_BYTES_A_CHARACTER = 300


def name_of(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def parent_of(element: Element) -> Element:
    parent = element.getparent()
    assert parent is not None
    return parent


def child(parent: Element, name: str, /, **attributes: str) -> Element:
    """A new last child in its parent's namespace."""
    return etree.SubElement(parent, etree.QName(etree.QName(parent).namespace, name), attributes)


class Markup:
    def __init__(self, stories: Sequence[Element], characters: int) -> None:
        self._may_copy = _COPIED_BYTES + _COPIED_BYTES_A_CHARACTER * characters
        self._namespace = etree.QName(stories[0]).namespace or ""
        self._id = self.tag("id")
        self._used: set[str | None] = set()
        self._numbers = map(str, count(1))
        for story in stories:
            self.reserve_ids(story)

    def tag(self, name: str) -> str:
        return etree.QName(self._namespace or None, name).text

    def reserve_ids(self, part: Element) -> None:
        self._used.update(element.get(self._id) for element in part.iter())

    def new_id(self) -> str:
        return next(number for number in self._numbers if number not in self._used)

    def make(self, name: str, /, *children: Element, **attributes: str) -> Element:
        qualified = {self.tag(key): value for key, value in attributes.items()}
        namespaces = {"w": self._namespace} if self._namespace else None
        element = etree.Element(self.tag(name), qualified, nsmap=namespaces)
        element.extend(children)
        return element

    def text(self, text: str, name: str = "t") -> Element:
        element = self.make(name)
        element.text = text
        element.set(_XML_SPACE, "preserve")
        return element

    def signed(self, name: str, /, *children: Element) -> Element:
        """An insertion, a deletion or a comment by Countwise."""
        return self.make(name, *children, id=self.new_id(), author=AUTHOR)

    def empty_like(self, element: Element) -> Element:
        """A run's or a tracked change's other half: its attributes and formatting, no content."""
        twin = self.make(name_of(element))
        twin.attrib.update(element.attrib)
        if len(element) and name_of(element[0]) == "rPr":
            twin.append(deepcopy(element[0]))
        self._may_copy -= len(etree.tostring(twin))
        if self._may_copy < 0:
            raise TooLargeError(
                "file", "A document has too much formatting to mark. Paste its text in a new one."
            )
        for part in twin.iter():
            if part.get(self._id) is not None:
                part.set(self._id, self.new_id())
        return twin
