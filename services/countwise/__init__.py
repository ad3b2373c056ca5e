"""Countwise corrects English articles and countability, and shows why.

>>> countwise.correct("My sister is doctor.").corrected
'My sister is a doctor.'
"""

from countwise.errors import InputError, NounNotFoundError, TooLargeError
from countwise.library import correct, correct_many, countability, cues, graph, model_version, noun
from countwise.teaching.library import (
    card,
    check_example,
    compare,
    cues_chart,
    examples,
    exercises,
    export,
    import_examples,
    improve,
    improve_graph,
    load,
    progress_chart,
    rule,
    topics,
)

__all__ = [
    "InputError",
    "NounNotFoundError",
    "TooLargeError",
    "card",
    "check_example",
    "compare",
    "correct",
    "correct_many",
    "countability",
    "cues",
    "cues_chart",
    "examples",
    "exercises",
    "export",
    "graph",
    "import_examples",
    "improve",
    "improve_graph",
    "load",
    "model_version",
    "noun",
    "progress_chart",
    "rule",
    "topics",
]
