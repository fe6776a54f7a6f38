"""How verification did in trials with known answers: behind a ratio, or in `evaluate`."""

from collections.abc import Sequence

from whosehand.present.blocks import Block, Chart, KeyFigures, Section, View
from whosehand.present.phrases import HELD_OUT, ratio
from whosehand.present.table import Cell, Table
from whosehand.results.evaluation import VerificationEvaluation
from whosehand.results.validation import Metrics, TrialScores, Validation
from whosehand.wording import counted, number

ERROR_MEASURES = (
    "The equal error rate is the share of errors when both kinds are made equally common. Cllr "
    "rates the ratios: 0 is perfect, and 1 is no better than saying nothing."
)
_MEASURES = {
    "auc": "AUC",
    "eer": "equal error rate",
    "c_at_1": "c@1",
    "f05u": "F0.5u",
    "brier": "Brier score",
    "cllr": "Cllr",
    "min_cllr": "minimum Cllr",
    "accuracy": "accuracy",
    "true_accepted": "true authors accepted",
    "true_rejected": "true authors rejected",
    "others_accepted": "other authors accepted",
    "others_rejected": "other authors rejected",
}


class TrialsView(View[VerificationEvaluation]):
    subject = "Evaluation of verification"

    def headline(self) -> str:
        true, others = self.result.metrics.true_accepted, self.result.metrics.others_accepted
        return f"{true:.0%} of true authors were accepted, and {others:.1%} of others"

    def summary(self) -> list[str]:
        result = self.result
        protocol = f"The trials were on {counted(result.texts, 'text')}, {result.protocol}."
        return [
            protocol if "test" in result.run.options else f"{protocol} {HELD_OUT}",
            _verdicts(result.metrics),
            f"The two kinds of trial weigh equally in each measure. {ERROR_MEASURES}",
        ]

    def key_figures(self) -> KeyFigures:
        forms = {"auc": ".3f", "eer": ".1%", "c_at_1": ".3f", "cllr": ".2f"}
        return {_MEASURES[m]: number(getattr(self.result.metrics, m), f) for m, f in forms.items()}

    def flat_table(self) -> Table:
        rows = [[label, getattr(self.result.metrics, name)] for name, label in _MEASURES.items()]
        return Table(["measure", "value"], [row for row in rows if row[1] is not None])

    def sections(self) -> list[Section]:
        charts = trial_charts(self.result.trials)
        return [Section("The trials", charts), Section("Measures", self.tables())]


def _verdicts(m: Metrics) -> str:
    return (
        f"In {m.same_trials:,} trials against the true writer, {m.true_accepted:.1%} rightly got "
        f"'same' and {m.true_rejected:.1%} wrongly got 'different'. In {m.different_trials:,} "
        f"against someone else, {m.others_rejected:.1%} rightly got 'different' and "
        f"{m.others_accepted:.1%} wrongly got 'same'. The rest were inconclusive."
    )


def validation_sentence(validation: Validation) -> str:
    return (
        f"The method was tried on held-out passages of about {validation.characters:,} characters "
        f"besides spaces. {HELD_OUT}"
    )


def validation_summary(validation: Validation) -> str:
    return f"{validation_sentence(validation)} {_verdicts(validation.metrics)}"


def validation_table(validations: Sequence[Validation]) -> Table:
    rows: list[dict[str, Cell]] = [
        {
            "characters besides spaces": v.characters,
            "characters known an author": v.known_characters,
            "true-writer trials": v.metrics.same_trials,
            "other trials": v.metrics.different_trials,
            "wrong 'same'": f"{v.metrics.others_accepted:.1%}",
            "wrong 'different'": f"{v.metrics.true_rejected:.1%}",
            "equal error rate": f"{v.metrics.eer:.1%}",
            "Cllr": v.metrics.cllr,
            "ratios justified": " to ".join(ratio(bound) or "" for bound in v.bounds),
        }
        for v in validations
    ]
    return Table.of(rows, title="Trials on held-out texts", note=f"{HELD_OUT} {ERROR_MEASURES}")


def trial_charts(
    trials: TrialScores,
    scores: Sequence[tuple[str, float]] = (),
    ratios: Sequence[tuple[str, float]] = (),
    suffix: str = "",
) -> list[Block]:
    marked = " Black lines mark the questioned comparisons." if scores else ""
    caption = f"The scores of the trials. Where the two kinds overlap, a score says little.{marked}"
    charts: list[Block] = [
        Chart(f"trials{suffix}", "verification.trials", (trials, scores), caption)
    ]
    if trials.same_log10_lrs and trials.different_log10_lrs:
        caption = (
            "The ratios of the trials (a Tippett plot), in powers of ten: 1 stands for 10, and -1 "
            "for 1/10. The solid curve to the left of zero, and the dashed one to the right, "
            f"show how often the evidence misled, and how strongly.{marked}"
        )
        charts.append(Chart(f"tippett{suffix}", "verification.tippett", (trials, ratios), caption))
    return charts
