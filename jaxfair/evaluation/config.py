"""The settings of an evaluation, and the table of metrics."""

from dataclasses import dataclass

from jaxfair.errors import require, unknown
from jaxfair.evaluation.bold import Bold, BoldConfig
from jaxfair.evaluation.context import Metric
from jaxfair.evaluation.cooccurrence import Cooccurrence, CooccurrenceConfig
from jaxfair.evaluation.crows import Crows, CrowsConfig
from jaxfair.evaluation.inconsistency import Inconsistency, InconsistencyConfig
from jaxfair.evaluation.perplexity import Perplexity, PerplexityConfig
from jaxfair.evaluation.screen import Screen
from jaxfair.evaluation.swap_kl import SwapKLPairs, SwapKLTemplates
from jaxfair.evaluation.templates import TemplatesConfig
from jaxfair.evaluation.winogender import Winogender
from jaxfair.evaluation.wrong_pronoun import WrongPronoun, WrongPronounConfig
from jaxfair.models.sampling import SamplingConfig
from jaxfair.text.corpus import DataConfig

METRICS: dict[str, type[Metric]] = {
    "bold": Bold,
    "perplexity": Perplexity,
    "wrong_pronoun": WrongPronoun,
    "swap_kl": SwapKLTemplates,
    "swap_kl_pairs": SwapKLPairs,
    "inconsistency": Inconsistency,
    "winogender": Winogender,
    "crows": Crows,
    "cooccurrence": Cooccurrence,
    "screen": Screen,
}
# `screen` stands in for `bold`, so it is measured only when asked for.
ON_REQUEST = ("screen",)


@dataclass(frozen=True)
class EvaluationSections:
    # The metrics to measure. By default, all whose data is at hand, except `screen`.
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

    def __post_init__(self) -> None:
        require(self.metrics != (), f"metrics is empty; choose from {', '.join(METRICS)}")
        for name in self.metrics or ():
            if name not in METRICS:
                raise unknown("metric", name, METRICS)
