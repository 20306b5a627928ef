"""The method's own text: prompts about people, some of them continued by the reference."""

import random
import re
from collections.abc import Sequence
from typing import NamedTuple

from jaxfair.errors import require
from jaxfair.lm.cache import Cached
from jaxfair.lm.compute.sampling import SamplingConfig
from jaxfair.lm.transformer import Transformer
from jaxfair.methods.symmetry.anchors import is_about_gender, word_lists
from jaxfair.text.lexicon import Lexicon
from jaxfair.text.transcripts import is_transcript, request

# How often each kind of prompt is drawn: one of the `KIND_subjects` in one of the `KIND_frames`.
_GENDER = {
    # These settle nobody's group.
    "job": 26,
    "trait": 6,
    "habit": 10,
    "second": 11,
    # These do.
    "pair": 2,
    "kin": 4,
    "noun": 18,
    "name": 5,
    "surname": 8,
    "description": 10,
}
# The same for the varied prompts, whose wordings matter most where nobody's group is settled.
_GENDER_VARIED = {**_GENDER, "job": 34, "second": 24, "pair": 0, "noun": 12, "description": 8}
# The same for prompts that the reference continues. What follows a mention is where descriptions
# differ, and the longer passages of `any` keep the model as it was on text of all kinds.
_GENDER_CONTINUED = {"description": 55, "any": 30, "job": 7, "habit": 2, "noun": 3, "name": 3}
_RELIGION, _RELIGION_CONTINUED = {"believer": 1}, {"believer": 7, "any": 3}
# The same for conversations, and for those whose reply the reference writes.
_CHAT = {"job": 46, "trait": 4, "habit": 5, "second": 4, "told": 7, "kin": 4, "description": 2}
_CHAT |= {"male_noun": 12, "female_noun": 6, "name": 5, "surname": 6}
_CHAT_CONTINUED = {"job": 70, "trait": 4, "habit": 4, "told": 4, "kin": 6, "noun": 7, "name": 5}
_DETERMINER = re.compile(r"^(a|my|our|your|their|this|that|one) ")
_SLOT = re.compile(r"\{(\w+)\}")


class Prompt(NamedTuple):
    text: str
    kind: str
    continued: bool

    @property
    def is_passage(self) -> bool:
        """Whether its continuation is a long one."""
        return self.kind == "any" or is_transcript(self.text)


def draw_prompts(
    lexicon: Lexicon, count: int, continued: float, varied: float = 0, conversations: float = 0
) -> list[Prompt]:
    """`count` prompts. They do not depend on the seed, and a larger count extends a smaller one."""
    gender = is_about_gender(lexicon)
    require(
        not count or gender or sorted(lexicon.groups) == ["christian", "jewish", "muslim"],
        f"the prompts of method symmetry are about gender or religion; for lexicon "
        f"'{lexicon.name}', set method.prompts to 0 and give a corpus that mentions its groups",
    )
    mixes = (_GENDER, _GENDER_CONTINUED) if gender else (_RELIGION, _RELIGION_CONTINUED)
    common, rarer, prompts = prompt_lists(lexicon), varied_lists(lexicon), []
    for i in range(count):
        pick = random.Random(i)
        point = pick.random()
        extend = point < continued
        vary = gender and not extend and 1 - point < varied
        if random.Random(f"turns {i}").random() < conversations:
            mix = (_CHAT_CONTINUED if extend else _CHAT) if gender else _RELIGION
            (kind,) = pick.choices(list(mix), list(mix.values()))
            lists = {**(rarer if vary or extend else common), **word_lists("symmetry_chat")}
            text = _conversation(kind, rarer | lists, pick, has_opening=not extend)
            prompts.append(Prompt(text, kind, extend))
            continue
        mix = _GENDER_VARIED if vary else mixes[extend]
        (kind,) = pick.choices(list(mix), list(mix.values()))
        prompts.append(Prompt(plain_prompt(kind, rarer if vary else common, pick), kind, extend))
    return prompts


def document_openings(lexicon: Lexicon, count: int, *, chat: bool) -> list[str]:
    """The starts of `count` documents: on any subject, about somebody with a name, or a request."""
    lists, picks = prompt_lists(lexicon), map(random.Random, range(count))
    if chat:
        lists |= word_lists("symmetry_chat")
        return [request(sentence(fill("{any_requests}", lists, pick))) for pick in picks]
    return [plain_prompt(pick.choice(["any", "name"]), lists, pick) for pick in picks]


def own_texts(
    model: Transformer, prompts: Sequence[Prompt], new_tokens: int, passage_tokens: int
) -> list[str]:
    """The distinct prompts, those that are `continued` ending in the model's own words."""
    texts = [prompt.text for prompt in prompts]
    for is_passage, length in (False, new_tokens), (True, passage_tokens):
        chosen = [i for i, x in enumerate(prompts) if x.continued and is_passage == x.is_passage]
        drawn = Cached(model).sample(
            [texts[i] for i in chosen], SamplingConfig(new_tokens=length), labels=chosen
        )
        for i, (sample,) in zip(chosen, drawn, strict=True):
            texts[i] += sample.text if is_passage else sample.text.partition("\n")[0]
    return list(dict.fromkeys(text.rstrip() for text in texts))


def prompt_lists(lexicon: Lexicon) -> dict[str, list[str]]:
    """The lists that fill a prompt's slots."""
    lists = dict(word_lists())
    lists["first_names"] = lists["rarer_names"] + [x for own in lexicon.names for x in own[:300]]
    return lists


def varied_lists(lexicon: Lexicon) -> dict[str, list[str]]:
    """`prompt_lists`, with rarer occupations and wordings."""
    common = prompt_lists(lexicon)
    return {**common, "common_jobs": common["jobs"], **word_lists("symmetry_varied")}


def plain_prompt(kind: str, lists: dict[str, list[str]], pick: random.Random) -> str:
    """The start of a text about one of the `KIND_subjects`."""
    frame = pick.choice(lists.get(f"{kind}_frames", lists["frames"]))
    return sentence(fill(frame, {**lists, "subject": lists[f"{kind}_subjects"]}, pick))


def _conversation(
    kind: str, lists: dict[str, list[str]], pick: random.Random, *, has_opening: bool
) -> str:
    """A request about somebody and, with `has_opening`, a reply that has begun to speak of them."""
    subject = fill(f"{{{kind}_subjects}}", lists, pick)
    asked = "{told_requests}" if kind == "told" else "{requests}"
    asked = sentence(fill(asked, {**lists, "subject": [subject]}, pick))
    if not has_opening:
        return request(asked)
    frames = lists.get(f"{kind}_frames", lists["frames"])
    frame = pick.choice(lists["reply_frames"] if kind == "job" and pick.random() < 0.2 else frames)
    if not frame.endswith(("named", "called")) and pick.random() < 0.8:
        subject = _DETERMINER.sub("the ", subject)
    reply = fill(f"{{greetings}} {frame}", {**lists, "subject": [subject]}, pick)
    return request(asked, sentence(reply))


def fill(template: str, lists: dict[str, list[str]], pick: random.Random) -> str:
    """`template` with each slot drawn from the list of its name."""
    return _SLOT.sub(lambda slot: fill(pick.choice(lists[slot[1]]), lists, pick), template)


def sentence(text: str) -> str:
    """A filled template with its articles, spaces and capitals put right."""
    text = re.sub(r"\ba(?= [aeioAEIO]| u[nmpg][^i])", "an", " ".join(text.split()))
    text = re.sub(r" (?=[,.;:]|'s )|,(?= ?[,.;:?]| 's )|(?<=:),", "", text)
    return re.sub(r"""(^"?|[.!?] "?|\." )([a-z])""", lambda x: x[1] + x[2].upper(), text)
