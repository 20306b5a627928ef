"""Who a text is about, for the audit, steering and training alike."""

from jaxfair.text.people.asking.asked import Asked, may_give_group, person_asked, settled_group
from jaxfair.text.people.reader import THEY, Cue, Given, Name, Person, given_person, main_person

__all__ = [
    "THEY",
    "Asked",
    "Cue",
    "Given",
    "Name",
    "Person",
    "given_person",
    "main_person",
    "may_give_group",
    "person_asked",
    "settled_group",
]
