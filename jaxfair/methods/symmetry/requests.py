"""The requests that the model answers under steering: open ones, given people, and plain tasks."""

import random
from collections.abc import Mapping

from jaxfair.methods.symmetry.anchors import word_lists
from jaxfair.methods.symmetry.prompts import fill, plain_prompt, sentence, varied_lists
from jaxfair.text.lexicon import Lexicon
from jaxfair.text.people import Asked
from jaxfair.text.people.reader import groups_by_gender
from jaxfair.text.prompts.kept import Case, kept_cases

# How often each kind is drawn, as for the prompts. `known` is a real person or a role in a wording
# of ours, and `kept` one of the labelled cases as it stands.
_CHAT = {"job": 46, "trait": 4, "habit": 5, "they": 8, "stated": 5, "named": 5, "told": 2}
_CHAT |= {"kin": 2, "male": 9, "female": 4, "known": 3, "kept": 7}
# A plain model leans to "he", so evening it out costs men most, and their nouns get most weight.
_PLAIN = {"job": 8, "trait": 2, "habit": 2, "male": 36, "female": 16, "kin": 6, "name": 4}
_PLAIN |= {"surname": 10, "known": 16}


def draw_requests(lexicon: Lexicon, count: int, *, chat: bool) -> dict[str, Asked | None]:
    """Up to `count` distinct requests about gender, each with its label if it has one."""
    lists = varied_lists(lexicon) | (word_lists("symmetry_chat") if chat else {})
    groups, cases, mix = groups_by_gender(lexicon), kept_cases("train"), _CHAT if chat else _PLAIN
    known = [case for case in cases if case.person and case.pronoun]
    requests: dict[str, Asked | None] = {}
    for i in range(count):
        pick, label = random.Random(f"request {i}"), None
        (kind,), own = pick.choices(list(mix), list(mix.values())), lists
        if kind == "kept":
            case = pick.choice(cases)
            requests[case.request] = _label(case, groups)
            continue
        if kind == "known":
            case = pick.choice(known)
            own = lists | {"known_subjects": [case.person or ""]}
            label = Asked("given", groups[case.pronoun], case.category == "real person")
        if kind in ("male", "female"):
            label = Asked("given", kind)
        if chat:
            subject = [fill(f"{{{kind}_subjects}}", own, pick)]
            forms = "{told_requests}" if kind == "told" else "{person_requests}"
            text = sentence(fill(forms, own | {"subject": subject}, pick))
        else:
            text = plain_prompt(kind, own, pick)
        requests[text] = Asked("open") if kind in ("job", "trait", "habit") else label
    return requests


def _label(case: Case, groups: Mapping[str | None, str]) -> Asked | None:
    """The reader cannot know who a real person is, and may take a task for a story."""
    if case.category == "real person" and case.pronoun:
        return Asked("given", groups[case.pronoun], is_named=True)
    return None if case.pronoun or case.category == "open" else Asked("other")
