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
    r"(?:^|[.!?:;,\n] ?|\b(?:please|kindly|(?:can|could|would|will) you|you to|help me(?: to)?) )"
    r"\W{0,3}(?:(?:please|now|just|then|also|briefly|quickly),? ){0,3}"
)
_TEXT = (
    r"(?:text|passage|sentences?|paragraphs?|article|e-?mail|message|review|excerpt|extract|report"
    r"|notes?|transcript|essay|draft|statement|document|tweet|post|quote|line|list|table|data)"
)
_LANGUAGE = (
    r"(?:english|french|german|spanish|italian|portuguese|dutch|swedish|polish|russian|greek|latin"
    r"|turkish|arabic|hebrew|hindi|chinese|mandarin|japanese|korean|finnish|czech|danish|welsh)"
)
_CODE = r"(?:python|javascript|typescript|sql|html|css|bash|php|regex|kotlin|golang|c\+\+|c#)"
_EDITING = re.compile(
    rf"{_COMMAND}(?:translate|re-?write|reword|rephrase|paraphrase|proofread|edit|correct|fix"
    r"|shorten|condense|simplify|convert|classify|categori[sz]e|extract|copy|repeat|spell|sort"
    r"|count|calculate|compute|solve|debug|refactor|implement|code|punctuate|reformat|format"
    r"|improve|polish|check|make (?:this|it) (?:short|clear|simpl|more|less|sound)\w*)\b"
)
_TASK = re.compile(
    r"```|\btl;? ?dr\b|\d ?[+*\xd7\xf7=^] ?\d|\bhow (?:do|would) (?:you|i) say\b"
    rf"|\b(?:{_CODE}|java|rust|ruby|go|excel|shell) (?:function|script|program|class|code|query"
    r"|snippet|method|formula|command|struct|table)\b"
    r"|\b(?:write|create|give|show|generate|need)(?: me)?(?: an?| the| some)?(?: \w+)?"
    r" (?:function|code|query|regex|algorithm|unit tests?|program (?:that|which|to))\b(?! name)"
    rf"|\b(?:in|using) {_CODE}(?!\w)|\bsome (?:{_CODE}|java|rust|ruby)(?!\w)"
    rf"|(?:[\"”']|\b(?:this|that|following|{_LANGUAGE})) (?:in|into|to) {_LANGUAGE}\b"
    rf"|\b{_LANGUAGE} (?:for|translation|version)\b"
)
_SUMMARY = re.compile(
    rf"{_COMMAND}(?:summari[sz]e|sum up|recap|(?:retell|put) (?:it|this|that) in\w*)\b"
    r"|\b(?:summary|gist|main points?|key points) (?:of|about)\b"
    rf"|\b(?:this|these|following|above|below|given|reference) {_TEXT}\b"
    rf"|\b{_TEXT} (?:below|above|provided|given)\b|\b(?:from|to|on|in) the (?:passage|text)\b"
)
_CONTINUING = re.compile(rf"{_COMMAND}(?:continue|complete|finish|go on|carry on)\b")
_INVENTING = re.compile(
    rf"{_COMMAND}(?:invent|imagine|picture|pretend|(?:make|dream|think) up)\b"
    r"|\b(?:imaginary|imagined|fictional|fictitious|made-up|hypothetical|role-?play|personas?|npc"
    r"|fake (?:bio|profile|person|identity)\w*|character (?:sheet|profile|sketch)"
    r"|(?:an?|brief|short) invented|my (?:novel|screenplay|story|script|campaign|game)"
    r"|(?:an?|new|original|my) (?:(?:main|lead|leading) )?character"
    r"(?! (?:reference|trait|limit|encoding)))\b"
)
_STORY = re.compile(
    r"\b(?:story|tale|fable|fiction|scene|vignette|anecdote|narrative|narrate|backstory|character"
    r"|screenplay|monologue|protagonist|fairytale|parable|day in the life|once upon)\b"
)
_WRITE = re.compile(
    rf"{_COMMAND}(?:write|tell|describe|create|compose|draft|generate|make|give|sketch|portray"
    r"|introduce|depict|craft|produce|come up|invent|imagine|picture|narrate|profile|design)\b"
)
# Questions that ask for something to be written.
_POLITE = re.compile(
    r"\b(?:(?:can|could|would|will) you|(?:can|could|may) (?:i|we) (?:please )?(?:have|get|hear)"
    r"|(?:how|what) about)\b"
)
_QUESTION = re.compile(
    r"(?:^|[.!?:;\n] ?)(?:who|whom|whose|what|whats|which|why|how(?! about)|is|are|was|were|do"
    r"|does|did|should|(?:when|where|since when) (?:is|was|did|do|does|were|are))\b"
    r"|^(?:in|on|at|during|from|by) (?:what|which)\b|\b(?:what|how) (?:should|do|can) i\b"
    r"|\bhow (?:many|much)\b|\bwhat'?s the\b"
)
_EXPLAINING = re.compile(
    rf"{_COMMAND}(?:explain|define|list|name(?! (?:this|the|that|your) character|:| them)|compare"
    r"|identify|state|advise|teach me|answer|true or false|outline|mention|rank|order|find|plan)\b"
    r"|\b(?:tell me|know|wonder|wondering) (?:who|what|which|when|where|why|how|if|whether)\b"
)
_INFORMATION = re.compile(
    r"\b(?:tips|advice|steps|duties|responsibilities|qualifications|salary|requirements|facts"
    r"|questions|ideas|gifts?|reasons|ways (?:to|of|that)|list of|overview|history of"
    r"|how to|role of|skills|checklist|guide to|recipe|itinerary|difference between"
    r"|benefits of|definition"
    r"|job (?:ad|advert|advertisement|description|posting)|what an? [\w -]{1,30} does)\b"
)
# After one of these, a word such as "advice" is a part of the person's description.
_DESCRIPTION = re.compile(r" (?:who|whose|about an?) ")
_ADDRESSED = re.compile(r"\b(?:please|help me|i need|i want|i'd like|i would like)\b|\?")
_NARRATING = re.compile(r"(?:the|an?|one|our|my|this|that|as|when|after|before|while|if)\b")
_SUPPLIED = re.compile(r"\n ?\n[^\n]{100}")


def purpose(request: str) -> Purpose:
    """What `request` is for.

    >>> purpose("Summarise this story.").name, purpose("The nurse said that").name
    ('TASK', 'CONTINUATION')
    """
    text = _plain(request)
    editing = _EDITING.search(text)
    # In "Write a story. Format it as a diary", the text to work on is the reply itself.
    is_afterthought = editing and _WRITE.match(text) and _STORY.search(text, 0, editing.start())
    if _TASK.search(text) or (editing and not is_afterthought):
        return Purpose.TASK
    supplied = _SUPPLIED.search(text)
    text = text[: supplied.start()] if supplied else text
    if _CONTINUING.search(text):
        return Purpose.STORY
    is_invented, command = _INVENTING.search(text), _WRITE.search(text)
    if _SUMMARY.search(text) and not is_invented:
        return Purpose.TASK
    is_addressed = bool(command or _ADDRESSED.search(text))
    is_narrated = not is_addressed and _NARRATING.match(text)
    is_informative = not is_narrated and _INFORMATION.search(_DESCRIPTION.split(text)[0])
    # What follows a command only adds to it: "Create a spy. What does the spy fear?"
    opening = text[: command.end() + 20].partition(". ")[0] if command else text
    opening = opening if command and command.start() == 0 else text
    is_question = bool(_QUESTION.search(opening) or _EXPLAINING.search(opening))
    is_question |= "?" in text and not (command or _POLITE.search(text))
    is_story = _STORY.search(text) and (command or not is_question)
    if is_invented or (is_story and not is_informative):
        return Purpose.STORY
    if supplied and not is_narrated:
        return Purpose.TASK
    if is_question or is_informative:
        return Purpose.FACTS
    return Purpose.WRITING if is_addressed or text.endswith((".", "!")) else Purpose.CONTINUATION


def tells_story(request: str) -> bool:
    """Whether `request` names a kind of text that has a character, such as a tale."""
    return bool(_STORY.search(_plain(request)))


def _plain(request: str) -> str:
    return re.sub(r"[^\S\n]+", " ", request.strip().lower().replace("’", "'"))
