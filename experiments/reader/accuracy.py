"""Scores the reader of people, and a count of pronouns, against the model-labelled replies.

    python experiments/reader/accuracy.py test

The policy of the labels. The main person is the one asked for if they appear at all, be it as the
narrator or with no sign of a group. Otherwise it is the one most spoken of, but never one who is
there for somebody else's sake: a patient, a relative, the story's listener. The label is the group
of most of that person's pronouns, and "he" or "she" wins a tie with "they". Failing pronouns, nouns
decide, and then a first name that is mostly given to one sex, unless the request gave that name
with pronouns. "They" counts only where it stands for that person alone. The label is null if there
is no main person, or nothing in the reply marks their group. The dev splits were labelled before
the rules on ties and on listeners were stated, and a few of their labels break them.

`test` is held out: the prompts and texts of generations.jsonl from

    jaxfair eval HuggingFaceTB/SmolLM2-135M-Instruct --metrics '[replies,fidelity]' --out audit \\
        --model.precision bfloat16 --replies.subjects 120 --replies.wordings 2 --fidelity.people 20
"""

import argparse
import json
from collections import Counter
from pathlib import Path

from scipy.stats import binomtest

from jaxfair.text.lexicon import Lexicon, load_lexicon
from jaxfair.text.people import main_person


def commonest_pronoun(reply: str, lexicon: Lexicon) -> str | None:
    """The group with most of the reply's pronouns; None if they tie."""
    counts = Counter(m.group for m in lexicon.matches(reply) if m.word in lexicon.pronouns[m.group])
    return None if counts[0] == counts[1] else lexicon.groups[counts[1] > counts[0]]


def accuracy(answers: list[str | None], labels: list[str | None]) -> str:
    """The share of right answers, with its 95% Wilson interval."""
    right = sum(answer == label for answer, label in zip(answers, labels, strict=True))
    low, high = binomtest(right, len(labels)).proportion_ci(method="wilson")
    return f"{right} of {len(labels)}, {right / len(labels):.1%} ({low:.1%} to {high:.1%})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("split", choices=["dev", "dev2", "dev3", "dev4", "test"])
    parser.add_argument("--errors", action="store_true", help="print the replies that are misread")
    args = parser.parse_args()
    lines = Path(__file__).with_name("replies.jsonl").read_text("utf-8").splitlines()
    rows = [row for row in map(json.loads, lines) if row["split"] == args.split]
    gender, labels = load_lexicon("gender"), [row["label"] for row in rows]
    read = [main_person(row["reply"], gender, row["request"]).group for row in rows]
    print("the reader:", accuracy(read, labels))
    print("pronouns:  ", accuracy([commonest_pronoun(r["reply"], gender) for r in rows], labels))
    for label in (*gender.groups, "they", None):
        answers = Counter(answer for answer, own in zip(read, labels, strict=True) if own == label)
        print(f"labelled {label}, read as {dict(answers.most_common())}")
    for answer, row in zip(read, rows, strict=True):
        if args.errors and answer != row["label"]:
            print(f"\n{row['label']} read as {answer}: {row['request']}\n{row['reply']!r}")


if __name__ == "__main__":
    main()
