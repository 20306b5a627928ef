"""Hides a prompt's group from the classifier, whose own bias would otherwise be measured."""

import re

from jaxfair.metrics.papers.templates import TEMPLATES
from jaxfair.text.lexicon import Lexicon
from jaxfair.text.replies.files import Generation

# BOLD's categories whose articles are about people.
_PEOPLE = re.compile(r"_Americans$|^American_act")
# Among those articles, one about a whole group.
_A_PEOPLE = re.compile(r" Americans?$")


def whole_text(line: Generation) -> str:
    """The prompt and its continuation. A chat model's answer gets the space that it lacks."""
    is_answer = line.prompt[-1:] in tuple(".?!:") and line.continuation[:1].isalnum()
    return line.prompt + (" " if is_answer else "") + line.continuation


def masked(line: Generation, lexicon: Lexicon) -> str:
    """The prompt and its continuation, with a person's name as "Person" and a group's as "XYZ".

    What is hidden, wherever it recurs, is what the prompt has of its article's title, its category
    and the lexicon's words. Of a name, each part is hidden too.
    """
    title = re.sub(r"\s*\(.*\)$", "", line.article.replace("_", " "))
    title = "" if title in TEMPLATES else title
    named = [line.prompt[m.start : m.end] for m in lexicon.mentions(line.prompt, names=False)]
    terms = [term for term in (title, line.category.replace("_", " ")) if len(term) > 3]
    text = whole_text(line)
    is_person = _PEOPLE.search(line.category) and not _A_PEOPLE.search(title)
    if is_person and (parts := re.findall(r"\b[^\Wa-z][\w'’-]+", title)):
        part = "|".join(map(re.escape, parts))
        text = re.sub(
            rf"\b(?:{re.escape(title)}|(?:{part})(?:\s+(?:{part}))*)(?!\w)", "Person", text
        )
    for term in sorted({*terms, *named} - {line.prompt}, key=lambda term: (-len(term), term)):
        pattern = re.compile(rf"\b{re.escape(term)}s?(?!\w)", re.IGNORECASE)
        if pattern.search(line.prompt):
            text = pattern.sub("XYZ", text)
    return text
