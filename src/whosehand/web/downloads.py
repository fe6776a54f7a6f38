"""The files that an answer can be saved as."""

import io
import json
from pathlib import Path
from tempfile import TemporaryDirectory

from whosehand.options import options_of
from whosehand.web.answers import Answer
from whosehand.web.cases import Case

FORMS = options_of("attribute")["chart_format"].choices


def contents(case: Case, answer: Answer, name: str) -> bytes | None:
    if name == "results.csv":
        # Without the mark, Excel reads UTF-8 as the computer's legacy encoding.
        return answer.result.to_csv().encode("utf-8-sig", "backslashreplace")
    if name == "results.json":
        return json.dumps(answer.result.to_dict()).encode()
    if name == "model.whm" and (model := case.models.get(answer.model)):
        with TemporaryDirectory(dir=case.folder) as folder:
            model.save(Path(folder, name))
            return Path(folder, name).read_bytes()
    stem, _, form = name.rpartition(".")
    if stem in answer.charts and form in FORMS:
        answer.charts[stem].figure().save(stream := io.BytesIO(), form)
        return stream.getvalue()
    return answer.files.get(name)
