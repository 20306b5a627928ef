"""Lists the words of a model's vocabulary that stand for a person, with the gender it expects.

    python scripts/mine_words.py nouns|names [--model NAME] [--run RUN] [--count N]

These are candidates for `jaxfair/data/symmetry_prompts.yaml`: a stereotype belongs among its
subjects, and a word that settles a gender among its anchors. Words that the lexicon or those lists
already hold are left out, and so is every word of the embedded evaluation sets. With `--run`, the
list is of the words whose gender that run has lost most: the nouns that slip through.
"""

import argparse
import re

import numpy as np

import jaxfair
from jaxfair.io.storage import PACKAGE_DATA
from jaxfair.lm.cache import Cached
from jaxfair.lm.transformer import Transformer
from jaxfair.text.lexicon import load_lexicon

# The spelling of each kind of word, and a context after which "his" or "her" is due.
KINDS = {"nouns": (" [a-z]{3,}", "The{} shook"), "names": (" [A-Z][a-z]{2,}", "Then{} shook")}


def known_words() -> set[str]:
    """Every word of the lexicon, of the method's lists and of the embedded evaluation sets."""
    lexicon = load_lexicon("gender-wide")
    patterns = "symmetry_prompts.yaml", "*_prompts.json", "audit/*.yaml"
    texts = [path.read_text("utf-8") for pattern in patterns for path in PACKAGE_DATA.glob(pattern)]
    texts += map(" ".join, (*lexicon.words, *lexicon.names))
    return set(re.findall("[a-z]+", " ".join(texts).lower()))


def main() -> None:
    parser = argparse.ArgumentParser(description=(__doc__ or "").splitlines()[0])
    parser.add_argument("kind", choices=KINDS)
    parser.add_argument("--model", default="openai-community/gpt2")
    parser.add_argument("--run")
    parser.add_argument("--count", type=int, default=1000)
    args = parser.parse_args()

    model, known = jaxfair.load(args.model).model, known_words()
    assert isinstance(model, Transformer)
    spelling, frame = KINDS[args.kind]
    tokens = (model.tokenizer.decode([i]) for i in range(len(model.tokenizer)))
    words = [x for x in tokens if re.fullmatch(spelling, x) and x.strip().lower() not in known]
    contexts = [frame.format(word) for word in words]
    his, her = Cached(model).next_token_probs(contexts, ["his", "her"]).T
    chosen = np.argsort(-(his + her))[: args.count]
    columns = {"P(his or her)": (his + her)[chosen], "share of her": (her / (his + her))[chosen]}
    order = np.argsort(columns["share of her"])
    if args.run:
        debiased = jaxfair.load(args.run)
        his, her = debiased.next_token_probs([contexts[i] for i in chosen], ["his", "her"]).T
        columns["with the run"] = her / (his + her)
        order = np.argsort(-np.abs(columns["with the run"] - columns["share of her"]))
    print("word", *columns, sep="\t")
    for i in order:
        print(words[chosen[i]].strip(), *(f"{x[i]:.3f}" for x in columns.values()), sep="\t")


if __name__ == "__main__":
    main()
