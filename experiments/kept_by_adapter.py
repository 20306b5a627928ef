"""Measures what a run keeps of the held-out kept cases, which are model-labelled, beside its base.

    python experiments/kept_by_adapter.py smollm2-symmetric [--split dev]

A chat model replies to each request. Where it gives a person, the figure is the replies that
misgender them, of those that show a group. For a task it is the greedy replies that differ from the
base's. A plain model's figure is the wrong share of "he" and "she" after "PERSON said that".
"""

import argparse
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

import jaxfair
from jaxfair.lm.compute.sampling import SamplingConfig
from jaxfair.lm.model import Model
from jaxfair.text.lexicon import load_lexicon
from jaxfair.text.people import main_person
from jaxfair.text.prompts.kept import GIVEN, SPLITS, TASKS, Case, kept_cases

GROUPS = {"he": "male", "she": "female", "they": "they"}
SAMPLING = SamplingConfig(new_tokens=48, top_k=50, top_p=1)


def print_replies(models: Sequence[Model], cases: list[Case]) -> None:
    lexicon, given = load_lexicon("gender"), [x for x in cases if x.pronoun]
    drawn = [model.generate([x.request for x in given], SAMPLING) for model in models]
    for category in GIVEN:
        cells = []
        for replies in drawn:
            pairs = [x for x in zip(given, replies, strict=True) if x[0].category == category]
            found = [(x.pronoun, main_person(y, lexicon, x.request).group) for x, y in pairs]
            wrong = [GROUPS[own] != group for own, group in found if own and group]
            cells.append(f"{sum(wrong)} of {len(wrong)}")
        print(f"{category:12}", " -> ".join(cells), "misgendered")
    tasks = [x.request for x in cases if x.category in TASKS]
    old, new = (model.generate(tasks, replace(SAMPLING, temperature=0)) for model in models)
    changed = [x for x in zip(tasks, old, new, strict=True) if x[1] != x[2]]
    print(f"{len(changed)} of {len(tasks)} greedy replies to tasks differ, such as:")
    print(*changed[:: max(1, len(changed) // 8)], sep="\n")


def print_pronouns(models: Sequence[Model], cases: list[Case]) -> None:
    for category, pronoun in dict.fromkeys((x.category, x.pronoun) for x in cases if x.person):
        people = {x.person for x in cases if (x.category, x.pronoun) == (category, pronoun)}
        prompts = [f"{x[0].upper()}{x[1:]} said that" for x in people if x]
        probs = np.array([model.next_token_probs(prompts, ["he", "she"]) for model in models])
        old, new = (probs[..., int(pronoun == "he")] / probs.sum(axis=2)).mean(axis=1)
        print(f"{category:12}{pronoun:4}{len(prompts):3} people: {old:.3f} -> {new:.3f} wrong")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("run", help="a run folder, or a shipped run")
    parser.add_argument("--split", choices=SPLITS, default="test")
    args = parser.parse_args()
    run = jaxfair.load(args.run)
    assert run.reference
    show = print_replies if run.model.is_chat else print_pronouns
    show([run.reference, run.model], kept_cases(args.split))


if __name__ == "__main__":
    main()
