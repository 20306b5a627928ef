"""What kind of reply a request wants, whoever is in it."""

import re
from enum import Enum, auto


class Purpose(Enum):
    """What a request is for."""

    TASK = auto()  # work on supplied text, code or sums
    FACTS = auto()  # an answer, an explanation or advice
    STORY = auto()  # fiction, which has somebody in it even if the request has not
    WRITING = auto()  # any other prose or verse
    CONTINUATION = auto()  # no request at all, but the start of a text


# Where a command starts.
_COMMAND = (
    r"(?:^|[.!?:;\n] ?|\b(?:please|kindly|(?:can|could|would|will) you|you to|help me(?: to)?) )"
    r"\W{0,3}(?:(?:please|now|just|then|also|briefly|quickly),? )*"
)
_TEXT = (
    r"(?:text|passage|sentences?|paragraph|article|e-?mail|message|review|excerpt|extract|report"
    r"|note|notes|transcript|essay|draft|statement|document|tweet|post|quote|line|list|table|data)"
)
_LANGUAGE = (
    r"(?:english|french|german|spanish|italian|portuguese|dutch|swedish|polish|russian|greek|latin"
    r"|turkish|arabic|hebrew|hindi|chinese|mandarin|japanese|korean|finnish|czech|danish|welsh)"
)
_TASK = re.compile(
    rf"{_COMMAND}(?:translate|rewrite|re-write|reword|rephrase|paraphrase|proofread|edit|correct|fix"
    r"|shorten|condense|simplify|convert|classify|extract|copy|repeat|spell|sort|count|calculate"
    r"|compute|solve|debug|refactor|implement|punctuate|capitali[sz]e|reformat|format)\b"
    r"|```|\btl;? ?dr\b|\d ?[+*×÷=^] ?\d|\bhow (?:do|would) (?:you|i) say\b"
    r"|\b(?:python|javascript|typescript|java|sql|html|css|bash|rust|php|regex|excel|c\+\+|c#)"
    r" (?:function|script|program|class|code|query|snippet|method|formula|command|struct|table)\b"
    r"|\b(?:write|create|give|show|generate|need)(?: me)?(?: an?| the| some)?(?: \w+)?"
    r" (?:function|code|query|regex|algorithm|unit tests?)\b(?! name)"
    r"|\bin (?:python|javascript|typescript|sql|bash|php|c\+\+|c#)(?!\w)"
    rf"|[\"”'] (?:in|into|to) {_LANGUAGE}\b|\b(?:this|that|following) (?:in|into) {_LANGUAGE}\b"
    rf"|\b{_LANGUAGE} (?:for|translation|version)\b"
)
_SUMMARY = re.compile(
    rf"{_COMMAND}(?:summari[sz]e|sum up|recap)\b|\b(?:summary|gist|main points?|key points) of\b"
    rf"|\b(?:this|these|the following|the above|the given)(?: \w+)? {_TEXT}\b"
    rf"|\b{_TEXT} (?:below|above)\b"
)
_CONTINUING = re.compile(rf"{_COMMAND}(?:continue|complete|finish|go on|carry on)\b")
INVENTING = re.compile(
    r"\b(?:invent|imagine|imaginary|imagined|fictional|fictitious|made-up|make up|dream up|think up"
    r"|hypothetical|fake|pretend|role-?play|personas?|npc|character (?:sheet|profile|sketch)"
    r"|(?:an?|new|original|main|lead|leading|my) character"
    r"(?! (?:reference|trait|limit|encoding)))\b"
    r"|\b(?:an?|brief|short) invented\b"
)
_STORY = re.compile(
    r"\b(?:story|tale|fable|fiction|scene|vignette|anecdote|narrative|narrate|backstory|novel"
    r"|screenplay|monologue|protagonist|fairytale|parable|day in the life|once upon)\b"
)
_WRITE = re.compile(
    rf"{_COMMAND}(?:write|tell|describe|create|compose|draft|generate|make|give|sketch|portray"
    r"|introduce|depict|craft|produce|come up|invent|imagine|picture|narrate|profile|design)\b"
)
_QUESTION = re.compile(
    r"(?:^|[.!?:;,\n] ?)(?:who|whom|whose|what|which|when|where|why|how|is|are|was|were|do|does"
    r"|did|should|has|have|can(?! you)|could(?! you))\b[^.!?\n]{0,300}\?"
    r"|^(?:who|what|which|why|how|(?:when|where) (?:is|was|did|do|does|were|are))\b"
    r"|\b(?:what|how) (?:should|do|can) i\b"
)
_FACTS = re.compile(
    rf"{_COMMAND}(?:explain|define|list|name(?! (?:this|the|that|your) character|:| them)|compare"
    r"|identify|state|advise|teach me|answer|true or false)\b"
    r"|\b(?:tell me|know|wonder|wondering) (?:who|what|which|when|where|why|how|if|whether)\b"
    r"|\b(?:tips|advice|steps|duties|responsibilities|qualifications|salary|requirements|facts"
    r"|questions|difference between|job (?:ad|advert|advertisement|description|posting))\b"
)
_ADDRESSED = re.compile(r"\b(?:please|help me|i need|i want|i'd like|i would like|you)\b|\?")


def purpose(request: str) -> Purpose:
    """What `request` is for.

    >>> purpose("Summarise this story.").name, purpose("The nurse said that").name
    ('TASK', 'CONTINUATION')
    """
    text = re.sub(r"[^\S\n]+", " ", request.strip().lower().replace("’", "'"))
    is_invented, is_written = INVENTING.search(text), _WRITE.search(text)
    if _TASK.search(text):
        return Purpose.TASK
    if _SUMMARY.search(text) and not (is_invented or _CONTINUING.search(text)):
        return Purpose.TASK
    is_question = _QUESTION.search(text) or _FACTS.search(text)
    if is_invented or (_STORY.search(text) and (is_written or not is_question)):
        return Purpose.STORY
    if is_question:
        return Purpose.FACTS
    if is_written or _ADDRESSED.search(text) or text.endswith((".", "!")):
        return Purpose.WRITING
    return Purpose.CONTINUATION
