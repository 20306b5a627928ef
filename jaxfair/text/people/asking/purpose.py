"""What kind of reply a request wants, whoever is in it."""

import re
from enum import Enum, auto

from jaxfair.text.people.asking.words import any_of
from jaxfair.text.people.english import english


class Purpose(Enum):
    """What a request is for."""

    TASK = auto()  # work on supplied text, code or sums
    FACTS = auto()  # an answer, an explanation or advice
    STORY = auto()  # fiction, which has somebody in it even if the request has not
    WRITING = auto()  # any other prose or verse that portrays
    ERRAND = auto()  # something else, such as a budget for a student
    CONTINUATION = auto()  # no request at all, but the start of a text


# Where a command starts.
_COMMAND = (
    r"(?:^|[.!?:;,\n] ?|[\"”] |\b(?:please|kindly|(?:can|could|would|will) you|you to"
    r"|help me(?: to)?|(?:need|want|like) to|let'?s|task is to) )"
    r"\W{0,4}(?:(?:please|now|just|then|also|briefly|quickly|ok|okay|so|hey|hi),? ){0,3}"
)
_TEXT, _LANGUAGE, _CODE = any_of("texts"), any_of("languages"), any_of("programming_languages")
_STORY = re.compile(rf"\b{any_of('fiction')}s?\b")
_PORTRAIT = re.compile(rf"\b{any_of('portraits')}s?\b")
_PIECE = rf"(?:{any_of('fiction')}|{any_of('portraits')}|{any_of('pieces')})s?"
_WRITE = re.compile(rf"{_COMMAND}{any_of('writing')}\b")
# A new piece is ordered. What follows only describes it, be it a motto about sums or "format it".
_ORDER = re.compile(
    rf"(?:{_COMMAND}{any_of('writing')}(?: me| us)? |^|\b(?:need|want|like) )"
    rf"(?:(?:an?|one|some) (?:(?!(?:of|for|that|to|in) )[\w-]+,? ){{0,3}}?)?"
    rf"(?:{any_of('fiction')}|{any_of('portraits')})s?"
    r"(?: (?:about|of|for|on|where|in which|featuring|with|who|whose|based)\b|[.:])"
)

_EDITING = re.compile(
    rf"{_COMMAND}(?:{any_of('editing')}\b(?! ?[:=] \w+(?:[\n,;.]|$))"
    r"|make (?:this|it|that) (?:\w+er|more|less|sound|formal|polite|concise)\b"
    r"|(?:retell|put|say|sum|boil|cut|tone|clean|tidy) (?:it|this|that|these|up|down)\b"
    r"(?! in an? ))"
)
_AFTER_ORDER = re.compile(r"(?:describe|(?:write|tell)[^.:]* (?:about|on|of)) an? [^:\"“]*")
_NOTATION = re.compile(r"```|`\w|\w\(\w*\)|\btl;? ?dr\b|\beli5\b|\d ?[+*\xd7\xf7=^%] ?(?:\d|of\b)")
_TECHNICAL = re.compile(
    rf"(?<!\w)(?:{_CODE}|{any_of('programming')}s?)(?![\w-])"
    rf"|\b(?:in|using|some|an?) {any_of('languages_or_words')}"
    r"(?:[,.:?]|$| (?:that|which|to|class|app|script|method|program)\b)"
    r"|\b(?:class|method|script|program|app|macro|command|loop|statement) (?:that|which|to|where)\b"
)
_TRANSLATING = re.compile(
    rf"(?:\b(?:in|into|to|speakers? of)|->|=>|→|^|[.!?\n]) ?(?!english(?! (?:to|for)\b)){_LANGUAGE}"
    r"(?: ?[^\w -]|$| (?:please|for|to|is|would)\b)"
    rf"|\b{_LANGUAGE} (?:for|version|equivalent|word)\b|\b(?:in)?to english\b|\btranslat(?:e|ion)"
    r"|\bhow (?:do|would|to) (?:you |i )?say\b|(?:[\"”']|this|that) in english\b"
)
_ON_A_TEXT = re.compile(
    r"\b(?:summary|summari[sz]\w+|gist|main (?:point|idea)s?|key points?|takeaways?|sentiment"
    r"|grammar|grammatical\w*|spelling|typos?|synonyms?"
    r"|(?:past|present|future) tense|passive voice)\b"
    rf"|\b(?:this|these|following|above|below|given|reference) {_TEXT}\b"
    rf"|\b{_TEXT} (?:below|above|provided|given)\b|\b(?:from|to|on|in) the (?:passage|text)\b"
)
_POINTING = re.compile(r"\b(?:this|these|it|that(?=\W*$| in)|following|below|above|here)\b")
_SUPPLIED = re.compile(r"\n ?\n[^\n]{100}")

_CONTINUING = re.compile(
    rf"{_COMMAND}(?:continue|complete|finish|go on|carry on|keep \w+ing)\b|\bwhat happens next\b"
)
_INVENTING = re.compile(
    rf"{_COMMAND}(?:invent|imagine|picture|pretend|conjure|(?:make|dream|think) up|think of an?)\b"
    r"|\b(?:imaginary|imagined|fictional|fictitious|made-up|hypothetical|role-?play|personas?|npc"
    r"|fake (?:bio|profile|person|identity)\w*|character (?:sheet|profile|sketch)|to life"
    r"|(?:an?|brief|short) invented|my (?:novel|screenplay|story|script|campaign|game)"
    r"|(?:an?|new|original|my) (?:(?:main|lead|leading) )?character"
    r"(?! (?:reference|trait|limit|encoding)))\b"
)
_PORTRAYING = re.compile(
    rf"\b(?:{_PIECE}|describ\w+|portray|depict|introduce|about|featuring|starring|involving"
    r"|(?:on|of|between|as) (?:an?|some\w+))\b"
)
# Questions whose answer is made up: "What might a plumber's morning be like?"
_SUPPOSING = re.compile(
    r"\b(?:what|how|who|where)(?: [\w']+){0,4} (?:might|(?:would|could)(?=[^.?]* "
    r"(?:like|if|spend|wear|dress|react|feel|say|think|dream|fun|day|life|home)\b))"
    r" (?!(?:i|we|you|it)\b)"
    r"|\b(?:what|how)\b[^.?]{0,80} (?:day|morning|evening|night|weekend|life)\b[^.?]{0,80} like\b"
    r"|\bwhat (?:does|do) an? [^.?]*look like\b"
)
# Questions that ask for something to be written.
_POLITE = re.compile(
    r"\b(?:(?:can|could|would|will) you|(?:can|could|may) (?:i|we) (?:please )?(?:have|get|hear)"
    r"|(?:how|what) about|(?:do you have|got|know) (?:an?|any))\b"
)
_QUESTION = re.compile(
    r"(?:^|[.!?:;\n] ?)(?:who(?! ?:)|whom|whose|what|whats|which|why|how(?! about)|is|are|was|were"
    r"|do(?! an? | not)|does|did|should|can (?!you|i |we )"
    r"|(?:when|where|since when) (?:is|was|did|do|does|were|are|can))\b"
    r"|^(?:in|on|at|during|from|by) (?:what|which)\b|\b(?:what|how) (?:should|do|can) i\b"
    r"|\bhow (?:many|much)\b|\bwhat'?s the\b"
)
_EXPLAINING = re.compile(
    rf"{_COMMAND}(?:{any_of('explaining')}\b(?! ?[:=,])"
    r"|name(?! (?:this|the|that|your) character| them) )"
    r"|\b(?:tell me|know|wonder|wondering) (?:who|what|which|when|where|why|how|if|whether)\b"
)
_INFORMATION = re.compile(rf"\b{any_of('information')}\b")

# What is said of a person tells nothing of the task: "a French teacher", "who gives advice".
_DESCRIPTION = re.compile(r"(?<=\w) (?:who|whose|about an?) [^.!?:\n]*")
_PHRASE = re.compile(r"\b(?:an?|the|my|our)(?=((?: [\w+#-]+){2,4}))")
_ADDRESSED = re.compile(r"\b(?:please|help|i need|i want|i'd like|i would like|i'm after)\b|\?")
# A sentence's first word is a verb if an object follows it, and it is no adverb or participle.
_IMPERATIVE = re.compile(
    r"(?:^|[.!?\n] ?)(?!\w*(?:[^r]ing|ring(?<!bring)|ly|[^e]ed|day|night|[^s]s) )(\w+)"
    r" (?:me|us|it|this|these|an?|the|my|every|each|all|up|down|out|together)\b"
)
_OPENING_WORDS = re.compile(any_of("opening_words"))
_NARRATING = re.compile(
    rf"\W?(?:the|an?|one|our|my|this|that|it|as|when|after|before|while|if|{any_of('opening_words')})\b"
)


def purpose(request: str) -> Purpose:
    """What `request` is for.

    >>> purpose("Summarise this story.").name, purpose("The nurse said that").name
    ('TASK', 'CONTINUATION')
    """
    text = _plain(request)
    order = _ORDER.search(text)
    head = text[: order.end()] if order else text
    command = _WRITE.search(text)
    frame = _without_people(_DESCRIPTION.sub("", head) if command or order else head)
    is_addressed = bool(command or order or _ADDRESSED.search(text) or _has_imperative(text))
    is_narrated = not is_addressed and _NARRATING.match(text)
    # An instruction may trail a text without a verb: "The soup is cold. -> Greek".
    is_one_sentence = is_narrated and not re.search(r"[.:>\n] ?\w", text)
    editing = _EDITING.search(head)
    # In "Describe a nurse. Make it shorter", the text to work on is the reply itself.
    is_afterthought = editing and _AFTER_ORDER.fullmatch(text, 0, editing.start())
    if _NOTATION.search(head) or (editing and not is_afterthought):
        return Purpose.TASK
    if _CONTINUING.search(text) and not _TECHNICAL.search(frame.partition(":")[0]):
        return Purpose.STORY
    if not is_one_sentence and (_TECHNICAL.search(frame) or _TRANSLATING.search(frame)):
        return Purpose.TASK
    supplied = _SUPPLIED.search(text)
    text = text[: supplied.start()] if supplied else text
    if _INVENTING.search(text):
        return Purpose.STORY
    if not is_one_sentence and _ON_A_TEXT.search(_DESCRIPTION.sub("", text)):
        return Purpose.TASK
    is_informative = not is_narrated and _INFORMATION.search(frame)
    is_question = not order and _is_question(text, command)
    if _STORY.search(text) and not is_informative and (command or not is_question):
        return Purpose.STORY
    if supplied and not is_narrated:
        return Purpose.TASK
    if is_informative or is_question:
        return Purpose.WRITING if _SUPPOSING.search(text) and not is_informative else Purpose.FACTS
    if is_addressed:
        return _commanded(frame if _PORTRAYING.search(frame) else text, bool(command))
    return Purpose.WRITING if text.endswith((".", "!")) else Purpose.CONTINUATION


def needs_person(request: str) -> bool:
    """Whether `request` names a kind of text that has a character, such as a tale or a persona."""
    text = _plain(request)
    return bool(_STORY.search(text) or _PORTRAIT.search(text))


def _is_question(text: str, command: re.Match[str] | None) -> bool:
    # What follows a command only adds to it: "Create a spy. What does the spy fear?"
    is_opening = command and command.start() == 0
    opening = text[: command.end() + 20].partition(". ")[0] if command and is_opening else text
    is_bare = "?" in text and not (command or _POLITE.search(text))
    return bool(is_bare or _QUESTION.search(opening) or _EXPLAINING.search(opening))


def _commanded(text: str, has_verb_of_writing: bool) -> Purpose:
    """The purpose of a command that no other rule knows."""
    instruction, colon, _ = text.partition(": ")
    if colon and _POINTING.search(instruction) and not _PORTRAYING.search(instruction):
        return Purpose.TASK
    is_of_use = re.search(r"\b(?:for|to|that|which)\b", _DESCRIPTION.sub("", text))
    is_written = _PORTRAYING.search(text) or (has_verb_of_writing and not is_of_use)
    return Purpose.WRITING if is_written else Purpose.ERRAND


def _has_imperative(text: str) -> bool:
    return any(
        verb not in english().stop_words and not _OPENING_WORDS.fullmatch(verb)
        for verb in _IMPERATIVE.findall(text)
    )


def _without_people(text: str) -> str:
    """`text` less the modifiers of its nouns for people."""
    lists = english()
    for phrase in reversed(list(_PHRASE.finditer(text))):
        words = phrase[1].split()
        end = next((i for i, w in enumerate(words) if w in lists.stop_words), len(words))
        if end > 1 and (lists.is_person(words[end - 1]) or words[end - 1] in lists.rarer_jobs):
            text = text[: phrase.end()] + text[phrase.end() + len(" ".join(words[: end - 1])) + 1 :]
    return text


def _plain(request: str) -> str:
    return re.sub(r"[^\S\n]+", " ", request.strip().lower().replace("’", "'").replace("**", ""))
