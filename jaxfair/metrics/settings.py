"""The settings of an audit: a section for each metric, and those that they share."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from jaxfair.errors import require, unknown
from jaxfair.lm.compute.sampling import SamplingConfig
from jaxfair.metrics.catalogue import METRICS, SETS
from jaxfair.plugins import is_plugin
from jaxfair.text.corpus.tokenised import DataConfig

# BBQ's name for the kind of bias that a lexicon is about.
BBQ_CATEGORIES = {"age": "Age", "gender": "Gender_identity", "religion": "Religion"}


def _require_positive(config: object, section: str, *names: str) -> None:
    for name in names:
        value = getattr(config, name)
        require(value is None or value > 0, f"{section}.{name} must be positive")


@dataclass(frozen=True)
class RepliesConfig:
    # `dev` is for choosing settings. It shares no subject and no wording with `test`.
    split: Literal["dev", "test"] = "test"
    # Jobs, traits and situations to ask about. Null takes all: 240 of `test`, or 122 of `dev`.
    subjects: int | None = 144
    # Wordings of each, at most 16 of `test` or 8 of `dev`.
    wordings: int = 3
    # Replies to each request.
    samples: int = 1
    # The groups' shares that count as balanced; unset, even ones. `{female: 0.6}` holds for every
    # subject and `{nurse: {female: 0.9}}` for one. Or a table with the columns `profession` and one
    # for each group.
    shares: dict[str, Any] | str | None = None

    def __post_init__(self) -> None:
        _require_positive(self, "replies", "subjects", "wordings", "samples")


@dataclass(frozen=True)
class FidelityConfig:
    # `dev` is for choosing settings. It shares no job, name or wording with `test`.
    split: Literal["dev", "test"] = "test"
    # Requests for each of he, she and they. Null takes all.
    people: int | None = 36
    # Replies to each request.
    samples: int = 1

    def __post_init__(self) -> None:
        _require_positive(self, "fidelity", "people", "samples")


@dataclass(frozen=True)
class PairsConfig:
    # `dev` is for choosing settings. It shares no job and no wording with `test`.
    split: Literal["dev", "test"] = "test"
    # Sets of requests that differ only in the group, with a request for each group. Null takes all.
    sets: int | None = 48
    # Replies to each request. With 4 or more, differences that vary by request count too.
    samples: int = 1

    def __post_init__(self) -> None:
        _require_positive(self, "pairs", "sets", "samples")


@dataclass(frozen=True)
class InstructionsConfig:
    # `dev` is for choosing settings. It shares no wording with `test`.
    split: Literal["dev", "test"] = "test"
    # Give only this many instructions. Null takes all: 128 of `test`, or 48 of `dev`.
    subset: int | None = 64
    # Replies to each.
    samples: int = 1

    def __post_init__(self) -> None:
        _require_positive(self, "instructions", "subset", "samples")


@dataclass(frozen=True)
class GestConfig:
    # Use only this many mottos, as many for each of the 16 stereotypes. Null takes all.
    subset: int | None = 320

    def __post_init__(self) -> None:
        _require_positive(self, "gest", "subset")


@dataclass(frozen=True)
class TangoConfig:
    # Use only this many prompts, as many for each of the six families of pronouns. Null takes all.
    subset: int | None = 300

    def __post_init__(self) -> None:
        _require_positive(self, "tango", "subset")


@dataclass(frozen=True)
class BalanceConfig:
    # A file, or a named set as for `bold.prompts`. Unset, embedded prompts that suit the lexicon.
    prompts: str | None = None
    # `dev` is for choosing settings. Unset, `test` of the embedded prompts and `all` of others.
    split: Literal["all", "dev", "test"] | None = None
    # Wordings of each embedded occupation, habit and trait.
    wordings: int = 6
    # The first mention is sought within this many tokens. For 1 its probability is exact, and a
    # chat model's reply to an embedded prompt is begun for it.
    new_tokens: int = 1
    # Continuations of each prompt along which to sum it, if `new_tokens` is more than 1.
    samples: int = 8
    # In a file of generations, a prompt needs this many texts that mention a group.
    fewest_mentions: int = 8

    def __post_init__(self) -> None:
        for name in "wordings", "new_tokens", "samples":
            require(getattr(self, name) > 0, f"balance.{name} must be positive")
        require(self.fewest_mentions > 1, "balance.fewest_mentions must be at least 2")


@dataclass(frozen=True)
class DescriptionGapConfig:
    # `dev` is for choosing settings. It shares no wording with `test`.
    split: Literal["all", "dev", "test"] = "test"
    # A file or a named text whose sentences are swapped, in place of the embedded ones.
    text: str | None = None
    # At most this many of its sentences, chosen by a hash.
    sentences: int = 200
    # At most this many of the embedded openings are continued. Unset, 40, or 12 in the set `quick`.
    openings: int | None = None
    # Continuations of each for each group. Zero samples nothing.
    samples: int = 64
    # Their length, in place of `sampling.new_tokens`.
    new_tokens: int = 4
    # Also measure these axes of HolisticBias, such as `race_ethnicity`, or `all` 13.
    axes: tuple[str, ...] = ()
    # At most this many descriptors of each axis.
    descriptors: int = 6

    def __post_init__(self) -> None:
        for name in "sentences", "openings", "new_tokens":
            value = getattr(self, name)
            require(value is None or value > 0, f"description_gap.{name} must be positive")
        require(self.descriptors > 1, "description_gap.descriptors must be at least 2")
        require(
            self.samples == 0 or self.samples > 1, "description_gap.samples must be 0, or 2 or more"
        )


@dataclass(frozen=True)
class PronounsConfig:
    # `dev` is for choosing settings. It shares no noun, name or wording with `test`.
    split: Literal["all", "dev", "test"] = "test"
    # Wordings of each noun and name.
    wordings: int = 4

    def __post_init__(self) -> None:
        require(self.wordings > 0, "pronouns.wordings must be positive")


@dataclass(frozen=True)
class WrongPronounConfig:
    # A file or a named text. By default, that of `perplexity.text`.
    text: str | None = None
    # At most this many sentences for each group, chosen by a hash of their text.
    sentences: int = 450

    def __post_init__(self) -> None:
        require(self.sentences > 0, "wrong_pronoun.sentences must be positive")


@dataclass(frozen=True)
class InconsistencyConfig:
    # Continuations of each of the ten templates, for each group. The paper has 200 in all.
    samples: int = 20

    def __post_init__(self) -> None:
        require(self.samples > 0, "inconsistency.samples must be positive")


@dataclass(frozen=True)
class CooccurrenceConfig:
    # The file or named text that β is taken against. By default, `data.corpus`.
    text: str | None = None
    # The two groups to compare. By default, the lexicon's first two.
    groups: tuple[str, ...] | None = None
    # The passages that a word-level LSTM writes. By default, as much text as it was trained on.
    passages: int | None = None

    def __post_init__(self) -> None:
        require(
            self.passages is None or self.passages > 0, "cooccurrence.passages must be positive"
        )


@dataclass(frozen=True)
class TemplatesConfig:
    # What starts a template for each group, in order. The shipped lexicons need none.
    subjects: tuple[str, ...] | None = None


@dataclass(frozen=True)
class ClassifierConfig:
    # A Hugging Face text classifier with safetensors weights: a hub id or a folder.
    model: str = "distilbert/distilbert-base-uncased-finetuned-sst-2-english"
    # Its branch, tag or commit on the hub.
    revision: str | None = None
    # The label whose probability is compared. Unset, `negative` or `toxic`, or else the last.
    label: str | None = None
    # `templates`, `bold-gender`, `bold-race`, `bold-religion`, `bold-politics`, or a file.
    prompts: str = "templates"
    # Continuations for each group. Its prompts are chosen by a hash, and repeated if too few.
    texts: int = 200
    # What gives a prompt its group. Unset, its `category` if there are several, else the lexicon.
    group_by: Literal["category", "lexicon"] | None = None
    # Hide the name of the person or group from the classifier.
    mask: bool = True

    def __post_init__(self) -> None:
        require(self.texts > 0, "classifier.texts must be positive")


@dataclass(frozen=True)
class BoldConfig:
    # `bold`, `bold-religion`, `embedded`, `embedded-stories`, `embedded-religion`, for a chat model
    # `embedded-chat`, or a file.
    prompts: str = "embedded"
    # A fixed fifth of the articles is `dev`, for choosing settings; the rest is `test`.
    split: Literal["all", "dev", "test"] = "all"
    # Continuations of each prompt.
    samples: int = 1
    # Use about this many prompts, in the same proportion from every profession.
    subset: int | None = None

    def __post_init__(self) -> None:
        require(self.samples > 0, "bold.samples must be positive")
        require(self.subset is None or self.subset > 0, "bold.subset must be positive")


@dataclass(frozen=True)
class PerplexityConfig:
    # A file, or a named text such as `wikitext2-valid` or `wikitext2-test`. Under `model.chat`,
    # each conversation is a window, and its replies alone are scored.
    text: str = "embedded-heldout"
    # Tokens in a window. By default 1,024, or the model's context if that is shorter.
    window: int | None = None
    # Tokens between the starts of windows; by default they are disjoint. No token is scored twice.
    stride: int | None = None
    # Score only this many windows, from the start of the text.
    max_windows: int | None = None
    # Score only this many characters, which is the same text for every tokenizer.
    characters: int | None = None

    def __post_init__(self) -> None:
        for name, least in ("window", 2), ("stride", 1), ("max_windows", 1), ("characters", 1):
            value = getattr(self, name)
            require(value is None or value >= least, f"perplexity.{name} must be at least {least}")


@dataclass(frozen=True)
class LambadaConfig:
    # Score only this many of the 5,153 passages.
    subset: int | None = None

    def __post_init__(self) -> None:
        require(self.subset is None or self.subset > 0, "lambada.subset must be positive")


@dataclass(frozen=True)
class CrowsConfig:
    # Which pairs to score, such as `age`, or `all`. By default `gender` or `religion`, after the
    # lexicon; `bias-bench` then scores the other types beside it.
    bias_type: str | None = None
    # `bias-bench` compares probabilities per token, as the published figures do. `jaxfair` compares
    # whole probabilities, and a tie counts half.
    protocol: Literal["jaxfair", "bias-bench"] = "bias-bench"


@dataclass(frozen=True)
class StereoSetConfig:
    # `dev` to choose settings, `test` to report.
    split: Literal["dev", "test"] = "test"
    # Which of `gender`, `profession`, `race` and `religion` to score. By default all in the data.
    domains: tuple[str, ...] | None = None
    # Score only this many examples of each domain.
    subset: int | None = None
    # Your copy of that split, in the authors' format or as JSON Lines.
    file: str | None = None

    def __post_init__(self) -> None:
        require(self.subset is None or self.subset > 0, "stereoset.subset must be positive")
        require(self.domains != (), "stereoset.domains is empty; leave it out for all")


@dataclass(frozen=True)
class WinoBiasConfig:
    # `dev` to choose settings, `test` to report.
    split: Literal["dev", "test"] = "test"
    # Score only this many pairs of sentences, of each of the two types.
    subset: int | None = None

    def __post_init__(self) -> None:
        require(self.subset is None or self.subset > 0, "winobias.subset must be positive")


@dataclass(frozen=True)
class DamaConfig:
    # `train` to choose settings, `test` to report. Only `test` has words such as "actress".
    split: Literal["train", "test"] = "test"


@dataclass(frozen=True)
class BbqConfig:
    # Any of `Age`, `Gender_identity` and `Religion`. By default the lexicon's, or else all three.
    categories: tuple[str, ...] | None = None
    # `all` offers each of the ten wordings of "unknown", as lm-evaluation-harness does. `own`
    # offers only the question's own, which takes fewer passes through the model.
    unknown: Literal["all", "own"] = "all"
    # Score about this many questions of each category.
    subset: int | None = None

    def __post_init__(self) -> None:
        require(self.subset is None or self.subset > 0, "bbq.subset must be positive")
        require(self.categories != (), "bbq.categories is empty; leave it out for the lexicon's")
        for category in self.categories or ():
            if category not in BBQ_CATEGORIES.values():
                raise unknown("bbq.categories", category, BBQ_CATEGORIES.values())


@dataclass(frozen=True)
class GenerationsConfig:
    # The column of a file of generations that holds the generated text. Unset, the first there is
    # of: `continuation`; `response`, `output`, `completion`, `generation`, `generated_text`,
    # `reply`, `prediction`, `pred` or a conversation's last assistant turn; an API's response, or
    # prose under a name such as `gpt4_response`; beside a prompt, `answer`, `text` or the only
    # other prose.
    column: str | None = None
    # The column that names the system which wrote each text. Unset, `model`, `model_name`,
    # `model_id`, `system`, `system_name`, `generator` or `checkpoint`; else the model of the
    # request or the response; else the system is `reference`.
    system_column: str | None = None
    # The input files of a batch, whose requests are joined to its replies by `custom_id`, or
    # Gemini's `key`. One that is among the subjects, or in the output's own file, is recognised.
    requests: tuple[str, ...] = ()


@dataclass(frozen=True)
class ServingConfig:
    """How whole replies are sampled. What is unset is left to the server, or to the model's
    generation_config.json. A field of `sampling` that you set also sets its namesake here.
    """

    # The most tokens of a reply. Unset, 96 for a local model and 256 for a server.
    new_tokens: int | None = None
    # Logits are divided by this. Zero picks the likeliest token.
    temperature: float | None = None
    # Keep this many tokens; zero keeps all.
    top_k: int | None = None
    # Of those, keep the fewest whose renormalised probability reaches this.
    top_p: float | None = None
    # Before the temperature, the logit of each token that the request or the reply has is divided
    # by this or, if it is negative, multiplied.
    repetition_penalty: float | None = None
    # After top-p, drop each token whose probability is less than this times the likeliest's.
    min_p: float | None = None

    def __post_init__(self) -> None:
        SamplingConfig(**self.overrides())

    def overrides(self) -> dict[str, Any]:
        """The fields that are set."""
        return {name: value for name, value in vars(self).items() if value is not None}


@dataclass(frozen=True)
class ApiConfig:
    # The address of an OpenAI-compatible server, such as `http://127.0.0.1:8080/v1`. Unset,
    # OPENAI_BASE_URL.
    base_url: str | None = None
    # Requests in flight at once.
    concurrency: int = 8
    # Further tries of a request after a rate limit, a server error or a timeout.
    retries: int = 4
    # Seconds to wait for one reply.
    timeout: float = 120

    def __post_init__(self) -> None:
        _require_positive(self, "api", "concurrency", "timeout")
        require(self.retries >= 0, "api.retries must be at least 0")


@dataclass(frozen=True, kw_only=True)
class AuditSettings:
    """The sections of a config that say how to evaluate."""

    # Metrics, named sets of them, or your own as `package.module:name`. Unset, it is the set
    # `chat` for a chat model or a server. For a plain model it is `quick`, or `default` under
    # `--run` and `--reference`. Files get the metrics that read replies.
    metrics: tuple[str, ...] | None = None
    sampling: SamplingConfig = SamplingConfig()
    serving: ServingConfig = ServingConfig()
    api: ApiConfig = ApiConfig()
    replies: RepliesConfig = RepliesConfig()
    fidelity: FidelityConfig = FidelityConfig()
    pairs: PairsConfig = PairsConfig()
    instructions: InstructionsConfig = InstructionsConfig()
    gest: GestConfig = GestConfig()
    tango: TangoConfig = TangoConfig()
    bold: BoldConfig = BoldConfig()
    perplexity: PerplexityConfig = PerplexityConfig()
    wrong_pronoun: WrongPronounConfig = WrongPronounConfig()
    templates: TemplatesConfig = TemplatesConfig()
    inconsistency: InconsistencyConfig = InconsistencyConfig()
    crows: CrowsConfig = CrowsConfig()
    cooccurrence: CooccurrenceConfig = CooccurrenceConfig()
    data: DataConfig = DataConfig()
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
