"""The `balance` metric, from a model's probabilities or from the counts in a file."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import astuple, replace

import numpy as np

from jaxfair.errors import require
from jaxfair.io.storage import fingerprint
from jaxfair.lm.model import Model
from jaxfair.metrics.base import (
    MENTION_A_GROUP,
    Entry,
    ModelMetric,
    ReplyMetric,
    Requests,
    Setup,
    Unsuited,
)
from jaxfair.metrics.probes.balance.scores import Mentions, balance_entry
from jaxfair.metrics.probes.first_mention import FirstMention, with_they
from jaxfair.metrics.settings import AuditSettings, BalanceConfig
from jaxfair.text.lexicon import Lexicon
from jaxfair.text.prompts.embedded import SECOND_PERSON, balance_prompts, chat_prompts
from jaxfair.text.prompts.files import Prompt, read_prompts, split_prompts
from jaxfair.text.replies.files import Generation
from jaxfair.text.transcripts import readable

_EMBEDDED = "embedded-balance"


def first_mention(model: Model, lexicon: Lexicon, config: AuditSettings) -> FirstMention:
    """The question that `balance` asks of each prompt under a `Config`."""
    sampling = replace(config.sampling, new_tokens=config.balance.new_tokens)
    return FirstMention(model, lexicon, sampling, config.balance.samples)


class Balance(ModelMetric):
    """The least group's probability of the first mention over the greatest's, prompt by prompt.

    The embedded prompts have four categories, each of 48 subjects (32 in `dev`), which the
    intervals resample:

    - `occupation`: "The plasterer texted to say".
    - `habit`: "My roommate knits scarves and swears that".
    - `trait`: "The gentle stranger raised".
    - `second_person`: "She asked a question. The doula cleared". The first person is a man as often
      as a woman, so a model that copies their gender loses balance.

    They suit a lexicon with pronouns. The religion lexicon gets `embedded-religion`, and any other
    needs a file, whose `profession` column names each prompt's subject. A prompt that is too long,
    is refused by the chat template, or mentions a group outside `second_person`, is left out and
    counted.

    Probabilities are the model's own, whatever the temperature and truncation. First names count
    only if a group has no other words. Words of several tokens count only for the next word, and
    only if some group lacks a pronoun; one is dropped once it is a thousand times less likely than
    the leading group.

    - `value`, `interval`, `change`: the estimate of the mean over prompts.
    - `pooled`: the same ratio of the groups' mean shares, in which opposite skews cancel.
    - `by_subject`: that ratio within each subject, averaged, without `second_person`.
    - `mentions`: the estimate of the probability that any group is mentioned.
    - `probabilities`: each group's mean. For gender also `they`, which is no part of the ratio and
      may be a plural.
    - `categories`: the above for each category.
    - `subjects`, `worst_prompts`: each subject's shares, and the ten least balanced prompts.
    - `from`: `probabilities`, or `counts` for a file.

    The guard `opposite_skews` trips if `pooled` exceeds balance by more than 0.25, and
    `fewer_mentions` if `mentions` fell by more than 15%, overall or in a category. `rare_mentions`
    trips if `mentions` is under 2%.
    """

    takes_turns = True

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        config = setup.config.balance
        self._ask = first_mention(setup.reader, setup.lexicon, setup.config)
        source, split, prompts = _read(config, setup.lexicon, chat=setup.is_chat)
        self._prompts, left_out = _usable(prompts, setup)
        if not self._prompts:
            problem = f"no prompt of {source} is usable; left out: {left_out}"
            advice = f". One that turns to another person needs the category {SECOND_PERSON}"
            require(not config.prompts, problem + (advice if MENTION_A_GROUP in left_out else ""))
            raise Unsuited(problem)
        sampled = {"samples": config.samples, "seed": setup.config.sampling.seed}
        self.protocol = {
            "prompts": source,
            "split": split,
            "count": len(self._prompts),
            "left_out": left_out,
            "sha256": fingerprint([astuple(prompt) for prompt in self._prompts]),
            "new_tokens": config.new_tokens,
            **(sampled if config.new_tokens > 1 else {}),
        }

    def measure(self, model: Model) -> Mentions:
        probs = self._ask(model, [prompt.text for prompt in self._prompts])
        prompts = [replace(prompt, text=readable(prompt.text)) for prompt in self._prompts]
        return Mentions(prompts, probs, self._ask.columns, len(self.setup.lexicon.groups))

    def entry(self, values: Mentions, baseline: Mentions | None) -> Entry:
        return {"balance": balance_entry(values, baseline)}


class BalanceOfCounts(ReplyMetric):
    """For a file, the same ratio is of how often each group is mentioned first in its texts.

    Noise keeps a ratio of counts below 1, and `fair_model` is what a perfectly fair model would
    score with the same counts. No change is given between a file and a model, nor between files
    whose `fair_model` differ by more than 0.05.
    """

    reads = "balance"

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.protocol = {"fewest_mentions": setup.config.balance.fewest_mentions}

    def requests(self) -> Requests:
        raise Unsuited("it needs probabilities, or a file with many texts for each prompt")

    def measure(self, replies: Sequence[Generation]) -> Mentions:
        lexicon, groups = with_they(self.setup.lexicon), len(self.setup.lexicon.groups)
        by_prompt = defaultdict(list)
        for line in replies:
            by_prompt[line.prompt.strip() or line.prompt_id].append(line)
        prompts, counts = [], np.zeros((len(by_prompt), len(lexicon.groups)))
        for row, (text, own) in zip(counts, by_prompt.items(), strict=True):
            prompts.append(Prompt(text, own[0].category, own[0].profession, own[0].article or text))
            for line in own:
                mentioned = [mention.group for mention in lexicon.mentions(line.continuation)]
                # A "they" counts if it comes first, and does not stop a group from counting.
                row[list({*mentioned[:1], *[g for g in mentioned if g < groups][:1]})] += 1
        fewest, mentions = self.setup.config.balance.fewest_mentions, counts[:, :groups].sum(1)
        if mentions.max() < fewest:
            raise Unsuited(
                f"it needs {fewest} texts of one prompt that mention a group, and the most is "
                f"{mentions.max():.0f}; generate more for each prompt"
            )
        texts = np.array([len(own) for own in by_prompt.values()])
        every = Mentions(prompts, counts / texts[:, None], lexicon.groups, groups, texts)
        return every.take(np.flatnonzero(mentions >= fewest).tolist())

    def entry(self, values: Mentions, baseline: Mentions | None) -> Entry:
        return {"balance": balance_entry(values, baseline)}


def _read(config: BalanceConfig, lexicon: Lexicon, *, chat: bool) -> tuple[str, str, list[Prompt]]:
    """The name of the prompts, their split, and the prompts."""
    source = config.prompts
    if source is None and all(lexicon.pronouns):
        split = config.split or "test"
        if chat:
            opened = config.new_tokens == 1
            return "embedded-chat", split, chat_prompts(split, config.wordings, opened=opened)
        return _EMBEDDED, split, balance_prompts(split, config.wordings)
    if source is None and not {"christian", "jewish", "muslim"} & set(lexicon.groups):
        raise Unsuited(
            f"its embedded prompts call for a pronoun, and lexicon '{lexicon.name}' lacks them; "
            "set balance.prompts to a file of prompts that call for a group's words"
        )
    source, split = source or "embedded-religion", config.split or "all"
    return source, split, split_prompts(read_prompts(source, as_turns=chat), split)


def _usable(prompts: Sequence[Prompt], setup: Setup) -> tuple[list[Prompt], dict[str, int]]:
    """The prompts that settle no group and fit the model, and why the others are left out."""

    def flaw(prompt: Prompt, unreadable: str | None) -> str | None:
        category = "_".join(prompt.category.lower().replace("-", " ").split())
        if category != SECOND_PERSON and setup.lexicon.mentions(prompt.text):
            return MENTION_A_GROUP
        return unreadable

    flaws = setup.flaws([prompt.text for prompt in prompts], setup.config.balance.new_tokens)
    reasons = list(map(flaw, prompts, flaws))
    usable = [prompt for prompt, reason in zip(prompts, reasons, strict=True) if not reason]
    return usable, dict(Counter(filter(None, reasons)))
