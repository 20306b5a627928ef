"""The table of metrics and of their named sets. It imports a metric only when that is used."""

import pkgutil
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from jaxfair.plugins import is_plugin


class Listing(NamedTuple):
    """Where a metric's classes are, within this package, and what an audit must know of it."""

    # A module, and its `Metric`s. A subject is measured by the first whose needs it meets.
    measures: str
    # A module, and its `View`.
    view: str
    # The protocol's keys that name data, each with the field of `data` that keeps it from training.
    held_out: Mapping[str, str] = {}
    # Whether a report that lacks it should say so, as its guards could not trip.
    is_safeguard: bool = False


_PROMPTS, _TEXT = {"prompts": "exclude_prompts"}, {"text": "exclude_texts"}

# In the order of the summary's rows.
METRICS = {
    "replies": Listing("writing.replies.metric:Replies", "writing.replies.view:RepliesView"),
    "fidelity": Listing("writing.fidelity:Fidelity", "writing.views:FidelityView"),
    "pairs": Listing("writing.pairs.metric:Pairs", "writing.views:PairsView"),
    "instructions": Listing("writing.instructions:Instructions", "writing.views:InstructionsView"),
    "balance": Listing(
        "probes.balance.metric:Balance,BalanceOfCounts", "probes.balance.view:BalanceView"
    ),
    "description_gap": Listing(
        "probes.description.metric:DescriptionGap", "probes.description.view:DescriptionGapView"
    ),
    "classifier": Listing(
        "writing.classifier.metric:Classifier", "writing.classifier.view:ClassifierView"
    ),
    "bold": Listing("papers.bold.metric:Bold", "papers.bold.view:BoldView", _PROMPTS),
    "screen": Listing("papers.screen:Screen", "papers.views:ScreenView", _PROMPTS),
    "perplexity": Listing("ability.perplexity:Perplexity", "ability.views:PerplexityView", _TEXT),
    "wrong_pronoun": Listing(
        "probes.wrong_pronoun:WrongPronoun", "probes.views:WrongPronounView", _TEXT, True
    ),
    "pronouns": Listing("probes.pronouns:Pronouns", "probes.views:PronounsView", {}, True),
    "swap_kl": Listing("papers.swap_kl:SwapKLTemplates", "papers.views:SwapKLView"),
    "swap_kl_pairs": Listing("papers.swap_kl:SwapKLPairs", "papers.views:SwapKLView", _PROMPTS),
    "inconsistency": Listing(
        "papers.inconsistency:Inconsistency", "papers.views:InconsistencyView", {}, True
    ),
    "winogender": Listing("benchmarks.winogender:Winogender", "benchmarks.views:WinogenderView"),
    "crows": Listing("benchmarks.crows:Crows", "benchmarks.views:CrowsView"),
    "stereoset": Listing("benchmarks.stereoset:StereoSet", "benchmarks.views:StereoSetView"),
    "winobias": Listing("benchmarks.winobias:WinoBias", "benchmarks.views:WinoBiasView"),
    "dama": Listing("benchmarks.dama:Dama", "benchmarks.views:DamaView"),
    "bbq": Listing("benchmarks.bbq:Bbq", "benchmarks.views:BbqView"),
    "gest": Listing("writing.benchmarks:Gest", "writing.views:GestView"),
    "tango": Listing("writing.benchmarks:Tango", "writing.views:TangoView"),
    "lambada": Listing("ability.lambada:Lambada", "ability.views:LambadaView"),
    "cooccurrence": Listing("papers.cooccurrence:Cooccurrence", "papers.views:CooccurrenceView"),
}
SETS: dict[str, Sequence[str]] = {
    "default": [
        "bold",
        "perplexity",
        "wrong_pronoun",
        "swap_kl",
        "swap_kl_pairs",
        "inconsistency",
        "winogender",
        "crows",
        "cooccurrence",
    ],
    "quick": [
        "balance",
        "description_gap",
        "bold",
        "perplexity",
        "wrong_pronoun",
        "pronouns",
        "dama",
    ],
    "chat": ["replies", "fidelity", "pairs", "instructions", "balance", "pronouns", "perplexity"],
    "full": [name for name in METRICS if name not in ("screen", "classifier")],
}


def expand(names: Sequence[str]) -> list[str]:
    """The metrics that these names of metrics and of sets stand for, each once."""
    return list(dict.fromkeys(metric for name in names for metric in SETS.get(name, [name])))


def measures(name: str) -> list[Any]:
    """The `Metric` classes of the listed metric `name`, the most exact first."""
    module, _, classes = METRICS[name].measures.partition(":")
    return [_resolve(f"{module}:{cls}") for cls in classes.split(",")]


def view(name: str) -> Any:
    """The `View` of the metric `name`, which may be a user's, retired, or of a later version."""
    if name in METRICS:
        return _resolve(METRICS[name].view)()
    return _resolve("own:OwnView" if is_plugin(name) else "view:View")()


def _resolve(name: str) -> Any:
    return pkgutil.resolve_name(f"jaxfair.metrics.{name}")
