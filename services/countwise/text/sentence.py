"""A parsed sentence as plain objects, which are many times quicker to walk than spaCy tokens."""

from dataclasses import dataclass, field

from spacy.tokens import Doc

from countwise.text.inflection import SINGULAR_IN_FORM_OF_PLURAL, lemma_of


@dataclass(slots=True, eq=False)
class Word:
    index: int
    text: str
    lower: str
    lemma: str
    tag: str
    dep: str
    head: int
    start: int
    children: list[Word] = field(default_factory=list, repr=False)

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def is_noun(self) -> bool:
        return self.tag.startswith("NN")

    @property
    def is_proper(self) -> bool:
        return self.tag.startswith("NNP")

    @property
    def is_plural(self) -> bool:
        return self.tag in ("NNS", "NNPS")

    @property
    def is_verb(self) -> bool:
        return self.tag.startswith("VB")

    def child(self, *deps: str) -> Word | None:
        """The first dependent in one of these relations."""
        for child in self.children:
            if child.dep in deps:
                return child
        return None

    def left_edge(self) -> int:
        word = self
        while word.children and word.children[0].index < word.index:
            word = word.children[0]
        return word.index


type Sentence = list[Word]


def sentences_of(doc: Doc) -> list[Sentence]:
    """Each sentence's words, indexed from 0. `Word.start` counts from the start of the Doc."""
    strings = doc.vocab.strings
    rows = doc.to_array(["ORTH", "TAG", "DEP", "HEAD", "IDX", "SENT_START"])
    names = {key: strings[int(key)] for key in set(rows[:, :3].ravel().tolist())}
    sentences: list[Sentence] = []
    for (orth, tag_id, dep), (hop, start, opens) in zip(
        rows[:, :3].tolist(), rows[:, 3:].astype("int64").tolist(), strict=True
    ):
        if opens == 1 or not sentences:
            sentences.append([])
        index, text, tag = len(sentences[-1]), names[orth], names[tag_id]
        lower = text.lower().replace("’", "'")
        if tag == "NNS" and lower in SINGULAR_IN_FORM_OF_PLURAL:
            tag = "NN"
        sentences[-1].append(
            Word(index, text, lower, lemma_of(lower, tag), tag, names[dep], index + hop, start)
        )
    for sentence in sentences:
        for word in sentence:
            if word.head != word.index:
                sentence[word.head].children.append(word)
    return sentences
