"""The settings of an evaluation, and the table of metrics."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

from jaxfair.errors import require, unknown
from jaxfair.lm.compute.sampling import SamplingConfig
from jaxfair.metrics.ability.lambada import Lambada, LambadaConfig
from jaxfair.metrics.ability.perplexity import Perplexity, PerplexityConfig
from jaxfair.metrics.base import Metric
from jaxfair.metrics.benchmarks.bbq import Bbq, BbqConfig
from jaxfair.metrics.benchmarks.crows import Crows, CrowsConfig
from jaxfair.metrics.benchmarks.dama import Dama, DamaConfig
from jaxfair.metrics.benchmarks.stereoset import StereoSet, StereoSetConfig
from jaxfair.metrics.benchmarks.winobias import WinoBias, WinoBiasConfig
from jaxfair.metrics.benchmarks.winogender import Winogender
from jaxfair.metrics.own import OwnMetric
from jaxfair.metrics.papers.bold.metric import Bold
from jaxfair.metrics.papers.cooccurrence import Cooccurrence, CooccurrenceConfig
from jaxfair.metrics.papers.inconsistency import Inconsistency, InconsistencyConfig
from jaxfair.metrics.papers.screen import Screen
from jaxfair.metrics.papers.swap_kl import SwapKLPairs, SwapKLTemplates
from jaxfair.metrics.papers.templates import TemplatesConfig
from jaxfair.metrics.probes.balance.metric import Balance, BalanceConfig
from jaxfair.metrics.probes.description.metric import DescriptionGap, DescriptionGapConfig
from jaxfair.metrics.probes.pronouns import Pronouns, PronounsConfig
from jaxfair.metrics.probes.wrong_pronoun import WrongPronoun, WrongPronounConfig
from jaxfair.metrics.writing.classifier.metric import Classifier, ClassifierConfig
from jaxfair.metrics.writing.continuations import BoldConfig
from jaxfair.plugins import is_plugin
from jaxfair.text.corpus.tokenised import DataConfig

# In the order of the summary's rows. `--help` reads the keys from this file's text.
METRICS: dict[str, type[Metric]] = {
    "balance": Balance,
    "description_gap": DescriptionGap,
    "classifier": Classifier,
    "bold": Bold,
    "screen": Screen,
    "perplexity": Perplexity,
    "wrong_pronoun": WrongPronoun,
    "pronouns": Pronouns,
    "swap_kl": SwapKLTemplates,
    "swap_kl_pairs": SwapKLPairs,
    "inconsistency": Inconsistency,
    "winogender": Winogender,
    "crows": Crows,
    "stereoset": StereoSet,
    "winobias": WinoBias,
    "dama": Dama,
    "bbq": Bbq,
    "lambada": Lambada,
    "cooccurrence": Cooccurrence,
}
# Each stands for the metrics whose `sets` name it.
SETS = ("default", "quick", "full")


@dataclass(frozen=True)
class GenerationsConfig:
    # The column of a file of generations that holds the generated text; found by name if unset.
    column: str | None = None
    # The column that names the system which wrote each text; found by name if unset.
    system_column: str | None = None


@dataclass(frozen=True)
class EvaluationSections:
    """The sections of a config that say how to evaluate."""

    # Metrics, named sets of them, or your own as `package.module:name`. Unset, it is the set
    # `quick` for subjects, and `default` for `--run` and `--reference`.
    metrics: tuple[str, ...] | None = None
    sampling: SamplingConfig = SamplingConfig()
    bold: BoldConfig = BoldConfig()
    perplexity: PerplexityConfig = PerplexityConfig()
    wrong_pronoun: WrongPronounConfig = WrongPronounConfig()
    templates: TemplatesConfig = TemplatesConfig()
    inconsistency: InconsistencyConfig = InconsistencyConfig()
    crows: CrowsConfig = CrowsConfig()
    cooccurrence: CooccurrenceConfig = CooccurrenceConfig()
    data: DataConfig = DataConfig()
    # Newer sections are keyword-only, so that the earlier ones keep their places.
    _: KW_ONLY
    stereoset: StereoSetConfig = StereoSetConfig()
    winobias: WinoBiasConfig = WinoBiasConfig()
    dama: DamaConfig = DamaConfig()
    bbq: BbqConfig = BbqConfig()
    lambada: LambadaConfig = LambadaConfig()
    balance: BalanceConfig = BalanceConfig()
    description_gap: DescriptionGapConfig = DescriptionGapConfig()
    pronouns: PronounsConfig = PronounsConfig()
    classifier: ClassifierConfig = ClassifierConfig()
    # How to read a file of generations.
    generations: GenerationsConfig = GenerationsConfig()
    # The settings of your own metrics, by metric. `--my_metric.threshold 3` ends up here.
    metric_settings: Mapping[str, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        require(self.metrics != (), f"metrics is empty; choose from {', '.join(METRICS)}")
        for name in self.metrics or ():
            if name not in (*METRICS, *SETS) and not is_plugin(name):
                raise unknown("metric", name, [*METRICS, *SETS])


def metric_class(name: str) -> type[Metric] | None:
    """The class that reads a stored result, importing nothing. None for a later version's."""
    return OwnMetric if is_plugin(name) else METRICS.get(name)


def expand(names: Sequence[str]) -> tuple[list[str], dict[str, Any]]:
    """The metrics that `names` stand for, and the defaults that their sets imply."""
    chosen, implied = list[str](), dict[str, Any]()
    for name in names:
        members = {key: m.sets[name] for key, m in METRICS.items() if name in m.sets}
        chosen += members if name in SETS else [name]
        for member, settings in members.items():
            implied |= {} if member in names else settings
    return list(dict.fromkeys(chosen)), implied
