"""Each quantity's error, and its tolerance, which docs/reference/pytorch.md derives."""

from typing import NamedTuple

import numpy as np

from jaxfair.errors import require, unknown
from jaxfair.pytorch.trace import Arrays, Trace, under

FLOAT64_TOLERANCE = 1e-8

# Ten times the rounding of a logit near -100 that is a sum of 768 products.
_TOKEN = 1e-3
# log l is a sum of up to 22 of those, with errors adding in quadrature. m inherits its error.
_SENTENCE = 5 * _TOKEN
# For each kind of quantity: whether its error is relative, and its tolerance.
_FLOAT32 = {
    # About a hundred products in turn, each good to ε√768.
    "features": (True, 1e-4),
    "states": (True, 1e-4),
    "reference_log_probs": (False, _TOKEN),
    "debiased_log_probs": (False, _TOKEN),
    "log_ratios": (False, _SENTENCE),
    "weights": (False, _SENTENCE / 2),
    "loss_fair": (False, _SENTENCE),
    "loss_critic": (False, _SENTENCE),
    "loss_lm": (False, _TOKEN),
    "loss_distillation": (False, _TOKEN),
    "loss": (False, _SENTENCE + 4 * _TOKEN),
    "gradient": (True, _SENTENCE),
    # Adam steps by the gradient's sign, which a relative error r flips in a share r of the entries.
    "trained": (True, _SENTENCE**0.5),
}


class Check(NamedTuple):
    """One quantity against its expected value, here or in `selftest`."""

    name: str
    # Infinite if the shapes differ.
    error: float
    tolerance: float
    # A relative error is a ratio of norms. Any other is the largest difference of an entry.
    relative: bool = True

    @property
    def passed(self) -> bool:
        return self.error <= self.tolerance


def has_float64(trace: Trace) -> bool:
    """Whether transformers can run this model in float64. All but GPT-2 have float32 parts."""
    return trace.settings["architecture"] == "GPT2"


def compare(ours: Trace, theirs: Arrays) -> list[Check]:
    """A check for each quantity in `theirs`, which need not have them all."""
    require(ours.settings, "the first file must be one that `jaxfair crosscheck --dump` wrote")
    known = [name for name in ours.arrays if not name.startswith("input.")]
    for name in theirs:
        if name not in known and not name.startswith("input."):
            raise unknown("quantity", name, known)
    names = sorted(
        theirs.keys() & known, key=lambda name: (list(_FLOAT32).index(_kind(name)), name)
    )
    require(names, f"there is nothing to compare; name your tensors as in {', '.join(known)}")
    double = has_float64(ours) and ours.settings["dtype"] == "float64"
    return [_check(name, ours, theirs[name], double) for name in names]


def _kind(name: str) -> str:
    return name.partition(".")[0]


def _float32_tolerance(name: str, trace: Trace) -> tuple[bool, float]:
    relative, tolerance = _FLOAT32[_kind(name)]
    is_gaussian = "input.critic.mean.dense.0.weight" in trace.arrays
    if is_gaussian and name in ("loss", "loss_fair", "loss_critic"):
        # Its log q is a sum over every dimension, far above 1, with the states' relative error.
        tolerance += _FLOAT32["states"][1] * abs(float(trace.arrays["loss_critic"]))
    return relative, tolerance


def _check(name: str, trace: Trace, theirs: np.ndarray, double: bool) -> Check:
    ours = trace.arrays
    relative, tolerance = (False, FLOAT64_TOLERANCE) if double else _float32_tolerance(name, trace)
    if theirs.shape != ours[name].shape:
        return Check(name, np.inf, tolerance, relative)
    difference = ours[name].astype(np.float64) - theirs
    if relative and difference.any():
        with np.errstate(divide="ignore"):
            return Check(
                name, float(np.linalg.norm(difference) / _size(name, ours)), tolerance, True
            )
    return Check(name, float(np.abs(difference).max()), tolerance, relative)


def _size(name: str, arrays: Arrays) -> np.floating:
    """The norm that an error is relative to. Trained parameters count from where they began.

    A parameter is held against its whole network, as a bias's gradient may cancel by chance.
    """
    if "." not in name:
        return np.linalg.norm(arrays[name])
    kind, network = name.split(".")[:2]
    parts = under(f"{kind}.{network}", arrays)
    if kind == "trained":
        parts = {key: x - arrays[f"input.{network}.{key}"] for key, x in parts.items()}
    return np.linalg.norm([np.linalg.norm(x) for x in parts.values()])
