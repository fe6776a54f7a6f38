"""The files that an answer can be saved as."""

import io
import json
from pathlib import Path
from tempfile import TemporaryDirectory

from whosehand.options.table import CHART_FORMATS
from whosehand.report.public import write_chart
from whosehand.web.answers import Answer
from whosehand.web.cases import Case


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
    if stem in answer.charts and form in CHART_FORMATS:
        write_chart(answer.charts[stem], answer.result, stream := io.BytesIO(), form)
        return stream.getvalue()
    return answer.files.get(name)
