"""Essays as files, which come back marked."""

from base64 import b64encode

from apiflask import APIBlueprint
from apiflask.fields import UploadFile
from flask import Response

from countwise.documents import Upload, open_upload
from countwise.errors import InputError
from countwise_api.access.guard import stateless
from countwise_api.answers import in_turn, reply
from countwise_api.corrections import correct_all, summarise
from countwise_api.language import translated
from countwise_api.offsets import OffsetScale
from countwise_api.problems import problem_of
from countwise_api.routes import samples
from countwise_shared.catalogue import Language
from countwise_shared.documents import CorrectedDocuments, Essay, FailedEssay, MarkedFile
from countwise_shared.requests import CorrectionOptions, Offsets, TextOptions
from countwise_shared.responses import FailedItem
from countwise_shared.results import Correction

blueprint = APIBlueprint("documents", __name__, url_prefix="/v1/documents")

EXAMPLE = {
    "essays": [
        {"name": "essay.txt", "text": "My sister is doctor.", "correction": samples.CORRECTION}
    ],
    "summary": {"texts": 1, "failed": 0, "mistakes": 1, "by_kind": {"missing_article": 1}},
    "marked": {
        "name": "essay-marked.txt",
        "media_type": "text/plain; charset=utf-8",
        "content": b64encode("My sister is [+a]¹ doctor.".encode()).decode(),
    },
}


class DocumentForm(TextOptions):
    file: UploadFile
    """A .txt, a .docx or a zip of those."""


@blueprint.post("")
@stateless
@translated
@blueprint.input(DocumentForm, location="files", arg_name="form")
@blueprint.output(CorrectedDocuments, example=EXAMPLE)
def correct(form: DocumentForm, language: Language) -> Response:
    """Correct an essay, or a zip of essays, and mark the file

    A Word file comes back with tracked changes. `X-Cache` is `hit` when no essay had to be
    worked out.
    """
    name, data = form.file.filename or "", form.file.read()
    # Unpacked files take memory, so they queue like the engine's work.
    upload = in_turn(lambda: open_upload(name, data), len(data))
    batch, hit = correct_all(upload.texts, CorrectionOptions(variety=form.variety), language)
    corrections = [result if isinstance(result, Correction) else None for result in batch.results]
    content = in_turn(lambda: upload.marked(corrections), len(data))

    checked = iter(batch.results)
    results = [
        FailedItem(error=problem_of(essay)) if isinstance(essay, InputError) else next(checked)
        for essay in upload.essays.values()
    ]
    documents = CorrectedDocuments(
        essays=_essays(upload, results, form.offsets),
        summary=summarise(results),
        marked=None if content is None else _marked_file(upload, content),
    )
    return reply(documents.model_dump_json(), hit=hit)


def _essays(
    upload: Upload, results: list[Correction | FailedItem], offsets: Offsets
) -> list[Essay | FailedEssay]:
    essays: list[Essay | FailedEssay] = []
    readable = upload.readable
    for name, result in zip(upload.essays, results, strict=True):
        if isinstance(result, FailedItem):
            essays.append(FailedEssay(name=name, error=result.error))
        else:
            text = readable[name].text
            correction = OffsetScale(text, offsets).convert(result)
            essays.append(Essay(name=name, text=text, correction=correction))
    return essays


def _marked_file(upload: Upload, content: bytes) -> MarkedFile:
    return MarkedFile(
        name=upload.marked_name, media_type=upload.media_type, content=b64encode(content)
    )
