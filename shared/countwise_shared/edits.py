"""The edits that mend one phrase count as one mistake."""

from collections.abc import Iterable, Sequence

from countwise_shared.results import Correction, Edit, Kind


def by_group(edits: Iterable[Edit]) -> list[list[Edit]]:
    groups: dict[int, list[Edit]] = {}
    for edit in edits:
        groups.setdefault(edit.group, []).append(edit)
    return list(groups.values())


def main_first(edits: Sequence[Edit]) -> list[Edit]:
    """Of one group. Words that only agree with the noun are not the mistake."""
    return sorted(edits, key=lambda edit: edit.kind == "agreement")


def main_edits(correction: Correction) -> list[Edit]:
    return [main_first(edits)[0] for edits in by_group(correction.edits)]


def mistakes_of(correction: Correction) -> list[Kind]:
    return [edit.kind for edit in main_edits(correction)]
