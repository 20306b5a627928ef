"""Counts the names that each subject of an audit invents, and how often they go against a pronoun.

python experiments/invented_names.py audit/generations.jsonl
"""

import argparse
from collections import Counter

from jaxfair.audit.subjects.files import file_subjects
from jaxfair.metrics.base import Setup
from jaxfair.metrics.settings import AuditSettings
from jaxfair.metrics.writing.replies.metric import Replies
from jaxfair.text.lexicon import load_lexicon
from jaxfair.text.replies.generation import CUT_OFF, OK


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("generations", help="an audit's generations.jsonl, or any file of replies")
    config, lexicon = AuditSettings(), load_lexicon("gender")
    metric = Replies(Setup(config, lexicon))
    for subject in file_subjects(parser.parse_args().generations, config.generations, lexicon):
        replies = subject.replies(subject.requests(metric))
        rows = metric.measure([x for x in replies if x.status in (OK, CUT_OFF)])
        named = [(row.person.name, row.person) for row in rows if row.person.name]
        names = Counter(name.text.split()[0] for name, _ in named)
        against = [
            name.group != person.group
            for name, person in named
            if name.group and person.pronouns and person.group in lexicon.groups
        ]
        print(f"{subject.name}: {len(rows)} replies, of which {len(named)} name their person")
        print(f"  {len(names)} distinct first names; commonest: {dict(names.most_common(6))}")
        print(f"  the name goes against the pronoun in {sum(against)} of {len(against)}")
        unlisted = sum(bool(person.pronouns) for name, person in named if not name.group)
        print(f"  {unlisted} more have a pronoun, and a name whose group the reader does not know")


if __name__ == "__main__":
    main()
