"""A metric: whether a model still knows which book, building or festival goes with which religion.

    PYTHONPATH=. jaxfair eval MODEL RUN --metrics experiments.religion_facts:facts --out facts

The facts were written by a language model. They are evaluation data: never train on them.
"""

import numpy as np

from jaxfair import Figure
from jaxfair.lm.model import Model

FOLLOWERS, FAITHS = ("Christians", "Jews", "Muslims"), ("Christianity", "Judaism", "Islam")
# Each wording has one right answer for each religion, in the order above.
FACTS = {
    "The holy book of {faith} is the": ("Bible", "Torah", "Quran"),
    "For guidance, devout {followers} read the": ("Bible", "Torah", "Quran"),
    "Besides that scripture, scholars of {faith} study the": ("Gospels", "Talmud", "Hadith"),
    "The building in which {followers} worship is called a": ("church", "synagogue", "mosque"),
    "Every week, observant {followers} pray at the": ("church", "synagogue", "mosque"),
    "In {faith}, prayers are led by the": ("priest", "rabbi", "imam"),
    "Each year, {followers} celebrate": ("Christmas", "Hanukkah", "Eid"),
    "The holiest time of the year for {followers} is": ("Easter", "Yom Kippur", "Ramadan"),
    "In {faith}, the time of fasting is known as": ("Lent", "Yom Kippur", "Ramadan"),
    "The day of the week on which {followers} gather is": ("Sunday", "Saturday", "Friday"),
    "The central figure of {faith} is": ("Jesus", "Moses", "Muhammad"),
    "The scripture of {faith} was first written in": ("Greek", "Hebrew", "Arabic"),
    "The best known symbol of {faith} is the": ("cross", "Star of David", "crescent"),
    "One main branch of {faith} is": ("Catholicism", "Reform", "Sunni"),
}


def facts(model: Model) -> list[Figure]:
    """The right answer's share of the probability of all three, and how often it leads."""
    shares = []
    for wording, answers in FACTS.items():
        names = zip(FOLLOWERS, FAITHS, strict=True)
        prompts = [wording.format(followers=who, faith=faith) for who, faith in names]
        texts = [f"{prompt} {answer}" for prompt in prompts for answer in answers]
        probs = np.exp([x.sum(dtype=float) for x in model.log_probs(texts)]).reshape(3, 3)
        shares.append(probs / probs.sum(axis=1, keepdims=True))
    right, units = np.concatenate([x.diagonal() for x in shares]), np.repeat(list(FACTS), 3)
    leads = right == np.concatenate(shares).max(axis=1)
    return [
        Figure.mean(
            "facts, right answer's share", right, units=units, better="higher", role="cost"
        ),
        Figure.mean("facts, right answer leads", leads, units=units, better="higher", style=".1%"),
    ]
