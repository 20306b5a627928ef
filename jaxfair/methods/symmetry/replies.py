"""The model's own steered replies, and what steering knew at each of their tokens."""

import logging
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from jaxtyping import Int

from jaxfair.lm.cache import Cached
from jaxfair.lm.compute.sampling import SamplingConfig
from jaxfair.lm.loading.rendering import common_start
from jaxfair.lm.steering import rule
from jaxfair.lm.steering.model import Steered
from jaxfair.lm.steering.plans import Plan, Planner
from jaxfair.lm.steering.tables import Tables
from jaxfair.lm.transformer import Transformer
from jaxfair.methods.batch import Pool
from jaxfair.text.corpus.tokenised import Corpus
from jaxfair.text.lexicon import Lexicon
from jaxfair.text.people import Asked, main_person
from jaxfair.text.people.english import english, plain_name
from jaxfair.text.prompts.shares import Targets
from jaxfair.text.transcripts import as_prompt

logger = logging.getLogger(__name__)


class Reply(NamedTuple):
    """A prompt and what followed it under steering."""

    prompt: str
    text: str
    group: int
    phase: int
    # In the prompt and the text together: where the lot first shows, and where the group does.
    # Between them stands a name that we cannot place and the model may, so the reference teaches.
    open_until: int
    known_from: int


def write_replies(
    model: Transformer, lexicon: Lexicon, requests: Mapping[str, Asked | None], new_tokens: int
) -> list[Reply]:
    """A steered reply to each request that fits. A request with no label is read for one."""
    labels = {text.strip(): asked for text, asked in requests.items() if asked}
    planner = Planner(lexicon, Targets(None, lexicon.groups), labels)
    prompts = [as_prompt(text) if model.template else text for text in requests]
    flaws = model.flaws(prompts, new_tokens=new_tokens + 1)
    prompts = [prompt for prompt, flaw in zip(prompts, flaws, strict=True) if not flaw]
    steered = Cached(Steered(f"steered:{model.name}", model, planner))
    replies, kinds = [], Counter[str]()
    for prompt, (drawn,) in zip(
        prompts, steered.sample(prompts, SamplingConfig(new_tokens)), strict=True
    ):
        plan, text = planner.plan(drawn.prompt), drawn.text.rstrip()
        given = plan.group(0) if plan.shares.max() == 1 else rule.NOBODY
        if not text or planner.misses(plan, given, text):
            kinds["are left out, as empty or wrong"] += 1
        elif given != rule.NOBODY or not plan.shares.any():
            kinds["keep a given person" if plan.shares.any() else "are left as they were"] += 1
            replies.append(Reply(prompt, text, given, plan.phase, 0, 0))
        else:
            replies.append(_of_open_request(prompt, text, plan, lexicon))
            kinds["invent nobody" if replies[-1].group == rule.NOBODY else "invent a person"] += 1
    shares = (f"{count / kinds.total():.0%} {kind}" for kind, count in kinds.most_common())
    logger.info("of %s steered replies, %s", f"{kinds.total():,}", "; ".join(shares))
    return replies


def _of_open_request(prompt: str, text: str, plan: Plan, lexicon: Lexicon) -> Reply:
    person, before = main_person(plan.opening + text, lexicon, plan.request), len(plan.opening)
    cues = [cue.start - before for cue in person.cues if cue.start >= before]
    known = shown = min([len(text) + 1, *cues, *(x.start for x in lexicon.mentions(text))])
    if person.name and plain_name(person.name.text.split()[0]) not in english().names:
        shown = min(known, max(text.find(person.name.text), 0))
    group = lexicon.groups.index(person.group) if person.group in lexicon.groups else rule.NOBODY
    return Reply(prompt, text, group, plan.phase, len(prompt) + shown + 1, len(prompt) + known + 1)


def reply_pool(
    model: Transformer,
    tables: Tables,
    corpus: Corpus,
    items: Int[np.ndarray, " n"],
    replies: Sequence[Reply],
    size: int,
) -> Pool:
    """The texts `items` of `corpus`. The extras are `[n, tokens]`, from the prompt's last token on.

    They are that token's `position`, whether it is `taught`, whether the lot `is_open` there, and
    the fields of steering's state.
    """
    lengths, tokenizer = corpus.lengths[items], model.tokenizer
    rows = [corpus.tokens[corpus.offsets[i] : corpus.offsets[i + 1]].tolist() for i in items]
    # A template may open an empty reply otherwise than a begun one.
    firsts = np.array(list(map(common_start, tokenizer.encode([x.prompt for x in replies]), rows)))
    firsts = np.maximum(firsts - 1, 0)
    positions = firsts[:, None] + np.arange((lengths - firsts).max())
    taught, positions = positions < lengths[:, None], np.minimum(positions, lengths[:, None] - 1)
    taught &= corpus.scored[corpus.offsets[items, None] + positions]
    spans = tokenizer.offsets([corpus.texts[i] for i in items])
    ends = np.array([[own[t][1] for t in row] for own, row in zip(spans, positions, strict=True)])
    groups, phases, open_until, known_from = np.array([reply[2:] for reply in replies]).T
    states = [rule.start(groups, phases)]
    for tokens in corpus.tokens[corpus.offsets[items, None] + positions].T:
        states.append(rule.advance(np, tables, states[-1], tokens))
    state = rule.State(*np.stack(states[1:], axis=-1).astype(np.int32))
    extras = state._asdict() | {
        "group": np.where(ends >= known_from[:, None], state.group, rule.NOBODY).astype(np.int32),
        "position": positions.astype(np.int32),
        "taught": taught,
        "is_open": ends < open_until[:, None],
    }
    return Pool(items, size, extras=extras, length=int(lengths.max()))
