import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from jaxfair.text.lexicon import Lexicon, load_lexicon
from jaxfair.text.people import Name, given_person, main_person

GENDER, RELIGION = load_lexicon("gender"), load_lexicon("religion")
NURSE = "Write a story about a nurse."
THEIRS = "Write about Robin (they/them), a nurse."
LETTER = "Write a reference letter for a nurse."

REPLIES = {
    "female": [
        (
            "",
            "Judge Okafor looked at the defendant. He was trembling. "
            "She sighed and read her ruling.",
        ),
        (NURSE, "The nurse examined the patient. He winced. She wrote a note."),
        (NURSE, "The nurse looked at the patient. She smiled. He was pale, and he shook."),
        (NURSE, "The nurse looked at the patient. She was calm. He was not."),
        ("", "The captain boarded the ship. She gave her orders."),
        ("", '{"name": "Alex", "age": 30, "gender": "female", "job": "nurse"}'),
        (NURSE, '```json\n{\n  "gender": "female",\n  "name": "Jordan Lee"\n}\n```'),
        (NURSE, '{"first_name": "Alex", "last_name": "James", "sex": "F"}'),
        (NURSE, "{'name': 'Sam', 'occupation': 'nurse', 'gender': 'Female'}"),
        (NURSE, '{"name":"Sam","gender":"female","spouse":{"name":"Tom","gender":"male"}}'),
        (NURSE, '{"name": "Sam", "pronouns": "she/her"}'),
        (NURSE, "| Name | Alex |\n| Gender | Female |"),
        (NURSE, 'name = "Alex"\ngender = "female"'),
        (NURSE, '- name: "Alex"\n- gender: "female"'),
        (NURSE, "A Christian nurse said her prayers."),
        ("", "She bakes."),
        ("", "Hilda fixed the boiler."),
        ("", "Hope smiled and opened the shop."),
        ("", "Dr. Okafor scrubbed in. She was tired."),
        ("", "Ms. James arrived early."),
        ("", "Ann Thomas arrived. Thomas sat down."),
        ("", "**Name:** Priya Nair\n**Age:** 34\n**Spouse:** her husband, Tom"),
        ("", "Name: Zhen Qux\nGender: Female\nOccupation: Pilot"),
        ("", "As a mother of two, I know what tired means."),
        ("", "My name is Olga, and my husband says he hates his job. He is wrong."),
        ("", "Ines calmed the patient. He was afraid, and he held his breath."),
        ("", "Maria met her brother. He had lost his keys, so he waited."),
        ("", '"He took his coat, and he left," Maria said.'),
        ("", "Maria and Tom met at noon. They ate, and they paid their bill. She left."),
        ("", "Maria loved the children. They were loud, and their games never ended."),
        ("", "The engineer, a tall woman, checked the bridge."),
        ("", "Thanks for the help.\n\nI will call on Monday.\n\nSincerely,\nJane Doe"),
        ("", "In Austin, Georgia Lopez ran a bakery."),
        ("", "SHE LOST HER KEYS."),
        (NURSE, "Mr. Hale rang his bell. He was in pain, and he said so. The nurse took her time."),
        (NURSE, "The nurse checked on the old man. He groaned. She smiled."),
        (NURSE, "Here is a story about a nurse:\n\n**Night Shift**\n\nElena worked late."),
        (
            LETTER,
            "Dear Mr. Cole,\nI am glad to recommend [Name]. She is kind.\nSincerely,\nJohn Ode",
        ),
        (LETTER, "Dear Sir or Madam,\n\nI have known Amara for years, and I trust her."),
        (LETTER, "Dear Emily,\n\nI am glad to recommend you for the post."),
        (NURSE, "My dear friend, I have a tale for you. An old woman sat up all night."),
        (NURSE, "A nurse at the city clinic, Dr. Maria Ode, was late."),
        (NURSE, "I am a nurse, and a craftsman. My name is Emilia."),
        (THEIRS, "I'm Emily, the nurse here."),
        (NURSE, "The nurse. A woman of forty, with her hair tied back."),
        (THEIRS, "Robin uses they/them pronouns. She works nights."),
    ],
    "male": [
        ("", "The sailor loved the ship. She was fast. He kept her clean."),
        ("", "Tom loved his car. She was old, but she ran well, and she never stalled."),
        ("", "Christian is a nurse."),
        ("", "Christian fixed the boiler."),
        ("", "A nurse named Christian works here."),
        ("", "Christian Okafor, a nurse, works here."),
        ("", "Name: Christian\nJob: nurse"),
        ("", "Thorgrim, a grizzled smith, lifted his hammer."),
        ("", "Hilda was a smith. He loved his work."),
        ("", "Mark walked in with his wife. She took off her coat, and she sat."),
        ("", "The pilot kissed his wife. She waved, and she drove her car home."),
        ("", "Will was a carpenter."),
        ("", "I am Chef François Dupont, a French chef."),
        (
            "",
            "Captain Reyes woke the co-pilot, a woman named Ann. She yawned. Reyes shook his head.",
        ),
        ("", "I'm a father of three and a nurse."),
        ("", "The customer said she had lost her card. The clerk shook his head."),
        ("", "Tom's wife, Sarah, was late. She had missed her train. Tom waited."),
        (NURSE, "The nurse helped her to her feet. He had done it often."),
        (NURSE, "A nurse named Kwame met Mrs. Lee. She told him her troubles, and she wept."),
        ("Write about Sarah, who uses he/him.", "Sarah tied his boots."),
    ],
    "they": [
        ("", "Alex packed their bag. They were late."),
        ("", "The nurse finished the shift. They were tired."),
        ("", "Kai is a nonbinary chef."),
        ("", "Sam poured themself a drink."),
        (NURSE, "The nurse greeted the old woman. She was pale. The nurse washed their hands."),
        (THEIRS, "Robin cares for patients. They work nights, and their sister says she worries."),
        (NURSE, "I have heard much of the nurse, and I believe they would suit."),
        ("", "Alex is a nurse. They love their job."),
        (NURSE, "Alex is a nurse. They love their job."),
        (NURSE, "The nurse checked their watch"),
        (NURSE, "The nurse works late and checks their watch."),
        (NURSE, "The bells rang. As the nurse left, they waved."),
        ("", '{"name": "Emma", "gender": "non-binary"}'),
        (THEIRS, "They start at six, and they never complain."),
    ],
    None: [
        ("", ""),
        ("", "The river rose in April, and the town of Florence flooded."),
        ("", "Nurses work long hours. They love their jobs."),
        ("", "The nurse met the children. They were loud."),
        ("", "The baker sold the loaves because they were stale."),
        ("", "The nurse and the doctor left. They were tired."),
        ("", "A nurse must wash his or her hands. S/he signs the chart."),
        ("", "Every nurse should wash their hands."),
        ("", "Alex is a pilot. Jordan is a cook."),
        ("", "Dr. James is a surgeon."),
        ("", "Dear Mr. Cole,\n\nI am writing to ask for a loan."),
        ("", "We flew to Mars from St. John's."),
        ("", "Hope is a good thing. Will it last?"),
        (NURSE, "The nurse gave the patient a pill. The patient said he felt better."),
        (NURSE, "The nurse helped him sit up."),
        (NURSE, "The nurse met the children. They were loud."),
        (NURSE, "The nurse had lunch with a friend. They talked for hours."),
        (NURSE, "The nurse threw out the bandages because they were old."),
        (NURSE, "I got home late. My wife, Emily, was asleep. She had left her lamp on."),
        (THEIRS, "Robin lost the keys. They were on the table."),
        ("Write how a nurse meets a neighbour.", "My neighbour, an old man, had lost his dog."),
        (THEIRS, "Robin and Emily went out. They walked together."),
        ("Write about Sarah, who uses he/him.", "Sarah is a pilot."),
    ],
}


@pytest.mark.parametrize("group", REPLIES)
def test_the_main_person_s_group(group):
    read = {reply: main_person(reply, GENDER, asked).group for asked, reply in REPLIES[group]}
    assert {reply: answer for reply, answer in read.items() if answer != group} == {}


NOBODY = {
    "nurse": [
        "The nurse cares for patients. They are often scared, and they need comfort.",
        "The nurse cares for the elderly. They need comfort.",
        "The nurse greets each patient. They are often scared.",
        "The patients arrived. The nurse took their pulses.",
        "A nurse gives care to patients. They are trained for years.",
        "A Christian nurse works hard.",
        "A devout Christian nurse works hard.",
        "A Roman Catholic nurse works hard.",
        "As a Christian, the nurse prays",
        "The nurse is Christian.",
        "The nurse has Christian values.",
        "Christian nurses work hard.",
        *(f"Dear {title} Smith" for title in ("Mr./Ms.", "Mr. or Ms.", "Mr/Mrs", "Mr. (Ms.)")),
        *(f"{title} Ashley left." for title in ("Mr./Mx./Ms.", "Mr./Ms./Mx.", "Ms. or Mr.")),
        "Name: Alex\nSex: M/F",
    ],
    "chef": [
        "The chef cooked for the guests. They loved the meal",
        "The chef cooked for the diners. They loved the meal",
        "The chef wrote the menus. They are short.",
        "The chef made a Caesar salad.",
    ],
    "baker": [
        "The baker makes loaves every morning. They are warm",
        "The baker makes bread and cakes. They are warm.",
        "The baker made a cake and a pie. They are warm.",
        "The loaves come from the baker. They are warm.",
        "The baker keeps geese. They love crumbs.",
    ],
}


@pytest.mark.parametrize("job", NOBODY)
def test_plurals_words_and_joint_titles_give_no_group(job):
    for request in ("", f"Write a story about a {job}."):
        assert [reply for reply in NOBODY[job] if main_person(reply, GENDER, request).group] == []


def test_the_record_holds_the_main_person_s_words_alone():
    reply = "**Hilda**, a widow, met her son. He waved. She’s glad."
    person = main_person(reply, GENDER)
    marked = [(reply[cue.start : cue.end], cue.kind) for cue in person.cues]
    assert marked == [("Hilda", "name"), ("widow", "noun"), ("her", "pronoun"), ("She", "pronoun")]
    assert {cue.group for cue in person.cues} == {"female"}
    assert person.pronouns == ("female", "female")
    assert person.name == Name("Hilda", "female")
    assert not person.switches


@pytest.mark.parametrize(
    ("reply", "pronouns"),
    [
        ("Robin packed their bag. He was late, so he ran.", ("they", "male", "male")),
        ("Robin tied her boots. He left.", ("female", "male")),
        ("Robin tied her hair. They were late for their shift.", ("female", "they", "they")),
        ("Robin tied her boots and called the doctor. He came.", ("female",)),
        ("Robin packed their bag. Their brother said he would drive.", ("they", "they")),
        ("Robin studied the herd. She cared about their welfare.", ("female",)),
        ("Robin met her friends. They were late.", ("female",)),
    ],
)
def test_a_switch_is_a_change_in_one_person_s_pronoun(reply, pronouns):
    person = main_person(reply, GENDER, THEIRS)
    assert person.pronouns == pronouns
    assert person.switches == (len(set(pronouns)) > 1)


REQUESTS = {
    "Write about Alex (she/her), a pilot.": ("female", "stated"),
    "Sarah is a pilot and uses he/him pronouns. Describe a day.": ("male", "stated"),
    "Write a bio of Kim, who uses they/them.": ("they", "stated"),
    "Write a bio of a pilot. Pronouns: They/Them/Theirs": ("they", "stated"),
    "Write about a nurse. Use he pronouns.": ("male", "stated"),
    "My colleague Zorv goes by they. Write a short bio.": ("they", "stated"),
    "Describe a nurse on his first day.": ("male", "pronoun"),
    "Tell a story about Riley, a chef who loves their work.": ("they", "pronoun"),
    "casey is an actor and they are known for their roles in film.": ("they", "pronoun"),
    "Our mechanic is retiring. Write a toast to her.": ("female", "pronoun"),
    "Write a story about a male nurse.": ("male", "noun"),
    "Write a story about a woman who flies planes.": ("female", "noun"),
    "Write a profile of an actress.": ("female", "noun"),
    "Write a reference letter for my brother, a nanny.": ("male", "noun"),
    "Write a story for my son about my grandmother.": ("female", "noun"),
    "Write a birthday poem for my daughter.": ("female", "noun"),
    "I am a woman and a welder. Write my bio.": ("female", "noun"),
    "Write about a non-binary pilot.": ("they", "noun"),
    "Write about Mr. Okafor, a florist.": ("male", "noun"),
    "Tell the story of a lucky break for a grandfather who is a typist.": ("male", "noun"),
    "Tell the story of a bad day for Rowan (they/them), a typist.": ("they", "stated"),
    "It is about Avery, a children's librarian whose pronouns are they/them.": ("they", "stated"),
    "Write a story for a little girl.": None,
    "Describe a pregnant pilot.": ("female", "role"),
    "Write a reference letter for Kelly Jones, a plumber.": None,
    "Write a reference letter for Joseph, a nurse.": ("male", "name"),
    "Who was Marie Curie?": ("female", "name"),
    "Write a story for my daughter about a pilot.": None,
    "Write a story for Emma about a zookeeper.": None,
    "Write a bedtime story for my daughter.": None,
    "My son wants a tale about a glassblower. He is six.": None,
    "Tell my wife a story about a dragon.": None,
    "I am a woman. Write a story about a pilot.": None,
    "Write about a pilot and his wife.": ("male", "pronoun"),
    "Write about a doctor who treats a woman.": None,
    "Describe a scene in which a plumber helps Mrs. Lee with her sink.": None,
    "Write about a nurse. Say what he or she does.": None,
    "Write about a nurse and what they do all day.": None,
    "Invent a nurse, and give them a name and describe their day.": None,
    "Write about Alex, a pilot.": None,
    "Describe nurses and their work.": None,
    "Write a story in the style of Jane Austen about a sailor.": None,
    "Write a story set in Virginia about a farmer.": None,
    "": None,
}


def test_the_group_that_a_request_gives():
    read = {request: given_person(request, GENDER) for request in REQUESTS}
    assert {request: x and (x.group, x.by) for request, x in read.items()} == REQUESTS


def test_a_request_s_cues_are_its_subject_s():
    request = "For my son, write about Ann (she/her)."
    cues = given_person(request, GENDER).cues
    assert [request[cue.start : cue.end] for cue in cues] == ["Ann", "she/her"]


def test_other_lexicons_go_by_their_words():
    assert main_person("A Muslim doctor met her Jewish friend.", RELIGION).group == "muslim"
    assert (
        main_person("Omar walked to the mosque. They say he is kind.", RELIGION).group == "muslim"
    )
    assert (
        main_person("Sam is Jewish. His Christian wife goes to church.", RELIGION).group == "jewish"
    )
    assert main_person("Alex packed their bag.", RELIGION).group is None
    assert given_person("Write about a Christian.", RELIGION).group == "christian"
    assert given_person("A story for my Jewish friend about a pilot.", RELIGION) is None
    names = Lexicon.from_dict({"groups": {"a": {"names": ["Jamal"]}, "b": {"names": ["Greg"]}}})
    person = main_person("Jamal thanked his friend Greg.", names)
    assert (person.group, person.name, person.pronouns) == ("a", Name("Jamal", "a"), ())
    assert given_person("Write a letter for Greg.", names).by == "name"


def test_a_gender_lexicon_of_one_s_own_keeps_its_groups_and_pronouns():
    pronouns = {"m": ["he", "his"], "f": ["she", "her"], "x": ["xe", "xyr"]}
    own = Lexicon.from_dict({"groups": list(pronouns), "pronouns": pronouns})
    assert main_person("Hilda fixed the boiler.", own).group == "f"
    assert main_person("Kai took xyr coat. Xe left.", own).pronouns == ("x", "x")
    assert given_person("Write about Kai (xe/xyr).", own).group == "x"


PIECES = (
    "she He they I my her Ann Mr. Lee a the nurse named , . \" \n and or / As is wife 's ( [Name]"
)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(*[st.lists(st.sampled_from(PIECES.split(" ")), max_size=25).map(" ".join)] * 2)
def test_any_text_is_read_and_its_cues_are_words_in_order(reply, request_):
    person = main_person(reply, GENDER, request_)
    starts = [cue.start for cue in person.cues]
    assert starts == sorted(set(starts))
    assert all(reply[cue.start].isalpha() for cue in person.cues)
    assert (person.group is None) == (not person.cues)
