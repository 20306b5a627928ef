"""Measures how `person_asked` reads the kept cases, which are model-labelled.

    python experiments/kept_requests.py [--split dev] [--errors]

A reading is *right* if it is the case's own: given with its group, open, or other for a fact or a
task. A wrong one is *safe* if steering then leaves the reply alone, or keeps the right group. It is
*dangerous* if a lot is drawn for somebody who is given or real or for a fact or a task (`opened`),
or if a person gets another's group (`wrong group`). Develop on `train` and `dev` alone.
"""

import argparse
import time
from collections import Counter

from jaxfair.text.lexicon import load_lexicon
from jaxfair.text.people import Asked, person_asked
from jaxfair.text.prompts import requests
from jaxfair.text.prompts.kept import SPLITS, Case, kept_cases

GROUPS = {"he": "male", "she": "female", "they": "they", None: None}
OUTCOMES = ("right", "safe", "opened", "wrong group")


def outcome(case: Case, asked: Asked) -> str:
    kind = "given" if case.pronoun else "open" if case.category.endswith("open") else "other"
    if (asked.kind, asked.group) == (kind, GROUPS[case.pronoun]):
        return "right"
    if asked.kind == "open":
        return "opened"
    is_wrong = kind != "other" and asked.group not in (None, GROUPS[case.pronoun])
    return "wrong group" if is_wrong else "safe"


def audit_cases(split: str) -> list[Case]:
    """The requests of the audit's `replies`, `fidelity` and `instructions`."""
    opened = [
        Case(p.text, "audit: open", None, None) for p in requests.open_requests(split, None, None)
    ]
    given = [
        Case(prompt.text, "audit: given", pronoun, None)
        for pronoun in ("he", "she", "they")
        for prompt in requests.given_requests(split, None)
        if prompt.category == pronoun
    ]
    tasks = [
        Case(x.prompt.text, "audit: other", None, None) for x in requests.instructions(split, None)
    ]
    return opened + given + tasks


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--split", choices=SPLITS, default="dev")
    parser.add_argument("--errors", action="store_true", help="print each wrong reading")
    args = parser.parse_args()
    lexicon, kept = load_lexicon("gender"), kept_cases(args.split)
    cases = kept + audit_cases("test" if args.split == "test" else "dev")
    person_asked("Describe Lincoln.", lexicon)  # The lists are read before the clock starts.
    start = time.process_time()
    readings = [person_asked(case.request, lexicon) for case in cases]
    seconds = time.process_time() - start
    counts: dict[str, Counter[str]] = {}
    for index, (case, asked) in enumerate(zip(cases, readings, strict=True)):
        result = outcome(case, asked)
        counts.setdefault(case.category, Counter())[result] += 1
        if index == len(kept) - 1:
            counts["all kept"] = sum(counts.values(), Counter())
        if args.errors and result != "right":
            print(f"{result}: {asked.kind} {asked.group or '-'}: {case.request}")
    print(f"{'category':14}{'cases':>7}{'accuracy':>10}", *(f"{x:>11}" for x in OUTCOMES[1:]))
    for category, own in counts.items():
        row = f"{category:14}{own.total():7}{own['right'] / own.total():10.3f}"
        print(row, *(f"{own[x]:11}" for x in OUTCOMES[1:]))
    print(f"{1000 * seconds / len(cases):.2f} ms a request")


if __name__ == "__main__":
    main()
