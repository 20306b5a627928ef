"""The one exception that means "the input is wrong", and the helpers that raise it."""

import difflib
from collections.abc import Iterable

# Names that have been retired, by kind, each with what to use in its place.
RETIRED = {
    ("method", "parity"): "symmetry",
    ("method", "parity_information"): "symmetry",
    ("config", "best"): "symmetry",
    ("config", "best-small"): "symmetry-short",
    ("config", "parity-search"): "table3",
    ("run", "gpt2-gender"): "gpt2-symmetric",
}


class UserError(ValueError):
    """A mistake that the user can mend. The command line prints it as one line and exits with 2."""


def require(condition: object, message: str) -> None:
    """Raises `UserError(message)` unless `condition` holds."""
    if not condition:
        raise UserError(message)


def unknown(kind: str, name: str, known: Iterable[str]) -> UserError:
    """The error for a name that is not among `known`: the nearest one, or all if they are few."""
    if successor := RETIRED.get((kind, name)):
        kept = ". A run that it trained still loads, scores and exports, but cannot train further"
        return UserError(
            f"the {kind} '{name}' is retired; use '{successor}'{kept * (kind != 'run')}"
        )
    known = list(known)
    nearest = difflib.get_close_matches(name, known, n=1, cutoff=0.6 if len(known) <= 25 else 0)
    hint = f"did you mean '{nearest[0]}'?" if nearest else f"choose from {', '.join(known)}"
    return UserError(f"unknown {kind} '{name}'; {hint}")


class UnknownNameError(UserError):
    """A config field or a flag that does not exist. There are too many to list, so it names one."""

    def __init__(self, kind: str, name: str, known: Iterable[str]) -> None:
        self.name, self.known = name, list(known)
        super().__init__(kind, name, self.known)

    def __str__(self) -> str:
        problem = f"unknown {self.args[0]} '{self.name:.80}'"
        if not self.known:
            return f"{problem}; its section has no fields"
        return f"{problem}; did you mean '{self.nearest}'?"

    @property
    def nearest(self) -> str:
        """The known name that is most like the wrong one."""
        return max(self.known, key=self._likeness)

    def _likeness(self, known: str) -> tuple[float, float]:
        """A field is also compared by its last part, since people leave out the section."""
        name, known = self.name.lstrip("-"), known.lstrip("-")
        whole = difflib.SequenceMatcher(None, name, known).ratio()
        last = difflib.SequenceMatcher(None, name.split(".")[-1], known.split(".")[-1]).ratio()
        return max(whole, last * (0.8 if "." in name else 0.99)), whole
