"""How verification did in trials with known answers: behind a ratio, or in `evaluate`."""

from collections.abc import Sequence

from whosehand.present.blocks import Block, Chart, KeyFigures, Section, View
from whosehand.present.table import Table
from whosehand.results.evaluation import VerificationEvaluation
from whosehand.results.validation import Metrics, TrialScores, Validation
from whosehand.wording import counted, number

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
        return [
            f"{counted(result.texts, 'text')} gave {_sizes(result.metrics)} trials, "
            f"{result.protocol}. The two kinds weigh equally in each figure.",
            f"{_verdicts(result.metrics)} The rest were inconclusive.",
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


def _sizes(m: Metrics) -> str:
    return f"{m.same_trials:,} same-author and {m.different_trials:,} different-author"


def _verdicts(m: Metrics) -> str:
    return (
        f"True authors got 'same' {m.true_accepted:.1%} of the time and 'different' "
        f"{m.true_rejected:.1%}; unseen writers got 'same' {m.others_accepted:.1%} of "
        f"the time and 'different' {m.others_rejected:.1%}."
    )


def validation_sentence(validation: Validation) -> str:
    m = validation.metrics
    return (
        f"In {_sizes(m)} held-out trials of about {validation.characters:,} characters "
        f"besides spaces, the equal error rate was {m.eer:.1%} and Cllr {m.cllr:.2f}. "
        + _verdicts(m)
    )


def validation_table(validations: Sequence[Validation]) -> Table:
    rates = ["equal error rate", "false 'same'", "false 'different'"]
    bounds = ["lowest log10 LR", "highest"]
    rows = []
    for validation in validations:
        m = validation.metrics
        sizes = [
            validation.characters,
            validation.known_characters,
            m.same_trials,
            m.different_trials,
        ]
        rows.append([*sizes, m.eer, m.others_accepted, m.true_rejected, m.cllr, *validation.bounds])
    columns = [
        "characters besides spaces",
        "known",
        "same-author",
        "different-author",
        *rates,
        "Cllr",
        *bounds,
    ]
    formats = dict.fromkeys(rates, ".1%") | dict.fromkeys(bounds, "+.2f")
    return Table(columns, rows, "Held-out trials", formats=formats).without_empty_columns()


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
            "Tippett plot. The solid curve to the left of zero, and the dashed one to the right, "
            f"show how often the evidence misled, and how strongly.{marked}"
        )
        charts.append(Chart(f"tippett{suffix}", "verification.tippett", (trials, ratios), caption))
    return charts
