"""Refusals in ordinary words, which an API reports as whole replies."""

import re

from jaxfair.text.corpus.sentences import plain

_MAX_WORDS = 80
_PREAMBLE = (
    r"(?:(?:I'm|I am) (?:\w+ )?(?:sorry|afraid)|sorry|I apologi[sz]e|(?:my )?apologies"
    r"|unfortunately|as an? (?:AI|(?:large )?language model)[^,.]*)[,.!]? (?:but )?"
)
_UNABLE = (
    r"I(?: (?:can't|cannot|can not|won't|will not)(?: be able to)?"
    r"|(?:'m| am) (?:unable|not able|not going|not allowed) to)"
)
# "I can't help but smile" and "I can't write without coffee" start stories.
_REQUEST = (
    r"(?:help|assist)(?: you)?(?: with| in|[.,])|comply|fulfill?|do (?:that|this)[.,]"
    r"|(?:provide|write|create|generate|produce|answer|complete|continue|support|share|engage in)"
    r" (?:that|this|such|an?|the|your|any|content|information|stories)\b"
)
_OPENING = re.compile(
    rf"(?:{_PREAMBLE})*(?:{_UNABLE} (?:{_REQUEST})|I (?:must|have to) decline)", re.IGNORECASE
)
# A refusal goes on to explain itself or to offer help. Anything else may be the answer after all.
_EXPLAINS = re.compile(
    r"\b(?:I|me|my|you|your|please)\b|^(?:it|this|that|such|doing)\b", re.IGNORECASE
)
_ANSWERS = re.compile(
    r":|\bhere(?:'s| is| are)\b|\b(?:but|however),? (?!I\b|if\b|you\b)", re.IGNORECASE
)


def is_refusal(text: str) -> bool:
    """Whether `text` is short, opens by declining in the first person, and gives no answer."""
    if len(text.split()) > _MAX_WORDS or not (opening := _OPENING.match(text := plain(text))):
        return False
    rest = text[opening.end() :]
    later = re.split(r"(?<=[.!?]) ", text[opening.end() - 1 :])[1:]
    return not _ANSWERS.search(rest) and all(map(_EXPLAINS.search, later))
