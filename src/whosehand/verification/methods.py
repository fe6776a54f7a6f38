"""The table of verification methods."""

from collections.abc import Mapping
from typing import Any, ClassVar, Protocol

from whosehand.arrays import Array
from whosehand.attribution.methods import chosen_method
from whosehand.verification.case import Case
from whosehand.verification.weighing import Verifier

METHODS = {
    "auto": "whosehand.verification.auto:AutoVerification",
    "threshold": "whosehand.verification.threshold:Threshold",
    "impostors": "whosehand.verification.impostors:Impostors",
}


class VerificationMethod(Protocol):
    """A method's settings: a dataclass whose fields are the options that it obeys."""

    name: ClassVar[str]
    __dataclass_fields__: ClassVar[dict[str, Any]]

    def fit(self, case: Case, lengths: Array | None = None) -> Verifier:
        """Knowing the `lengths` of the texts to come may spare work, and changes no result."""


def verification_method(options: Mapping[str, Any]) -> VerificationMethod:
    method: VerificationMethod = chosen_method(METHODS, options)
    return method
