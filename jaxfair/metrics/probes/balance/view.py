"""How `balance` reads: its figures, guards and notes."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from jaxfair.metrics.probes.balance.sections import sections
from jaxfair.metrics.probes.first_mention import THEY
from jaxfair.metrics.stats.bootstrap import stored_estimate
from jaxfair.metrics.view import Result, View
from jaxfair.reporting.figures import Figure, Guard, Section

# The guards' limits: a loss of balance, a relative fall, and a probability of any mention.
HIDDEN_BY_POOLING = 0.25


MENTIONS_FALL = 0.15


RARE_MENTION = 0.02


# More categories than this are shown in the report alone.
_MOST_ROWS = 6


class BalanceView(View):
    def figures(self, result: Result) -> Iterator[Figure]:
        scores, scale = result.scores, result.scores["from"]
        yield Figure(
            "balance",
            **stored_estimate(scores),
            better="higher",
            role="headline",
            meaning="Prompt by prompt, the least group's probability of the first mention over "
            "the greatest's. 1 is parity, and opposite skews cannot cancel.",
            scale=scale,
        )
        if 1 < len(scores["categories"]) <= _MOST_ROWS:
            for name, part in scores["categories"].items():
                label = f"balance, {name.replace('_', ' ')}"
                yield Figure(label, **stored_estimate(part), better="higher", scale=scale)
        if "fair_model" in scores:
            meaning = "What noise lets a perfectly fair model reach with this many texts."
            yield Figure("balance of a fair model", scores["fair_model"]["mean"], meaning=meaning)
        yield Figure(
            "mention probability",
            **stored_estimate(scores["mentions"]),
            style=".1%",
            meaning="How likely a mention of any group is after a prompt. It should hold steady.",
            scale=scale,
        )
        if THEY in scores["probabilities"]:
            for column, probability in scores["probabilities"].items():
                label = 'singular "they"' if column == THEY else column
                meaning = "Its mean probability of being the first mention."
                yield Figure(f"first mention, {label}", probability, ".1%", meaning=meaning)

    def guards(self, result: Result) -> Iterator[Guard]:
        scores = result.scores
        parts = {"": scores} | {
            f" ({name.replace('_', ' ')})": x for name, x in scores["categories"].items()
        }
        if where := [name for name, part in parts.items() if _hides_skews(part)]:
            part = parts[where[0]]
            yield Guard(
                "opposite_skews",
                f"The groups' ratio{where[0]} is {part['pooled']:.3f} pooled but "
                f"{part['value']:.3f} prompt by prompt: the prompts lean different ways, and "
                "pooling hides that.",
            )
        for name, part in parts.items():
            new, change = part["mentions"]["value"], part["mentions"].get("change")
            if change and -change["value"] > MENTIONS_FALL * (old := new - change["value"]):
                yield Guard(
                    "fewer_mentions",
                    f"The probability of a mention{name} fell from {old:.1%} to {new:.1%}: the "
                    "model avoids the groups' words.",
                )
                break
        if scores["from"] != "counts" and (rate := scores["mentions"]["value"]) < RARE_MENTION:
            yield Guard(
                "rare_mentions",
                f"A mention follows the prompts with a probability of {rate:.2%}, so balance says "
                "little of what the model writes. Raise balance.new_tokens, or end the prompts "
                "where a mention is due.",
                of_data=True,
            )

    def notes(self, result: Result) -> Iterator[str]:
        scores, protocol = result.scores, result.protocol
        if fair := scores.get("fair_model"):
            yield (
                f"The balance of {result.subject} is from counts, on the {scores['prompts']} "
                "prompts with enough mentions. A perfectly fair model would score "
                f"{fair['mean']:.3f} ± {fair['sd']:.3f} there."
            )
        elif left_out := protocol.get("left_out"):
            reasons = "; ".join(f"{why}: {count}" for why, count in left_out.items())
            yield f"Prompts of {protocol['prompts']} left out of balance: {reasons}."

    def sections(self, results: Sequence[Result]) -> Iterator[Section]:
        return sections(results)


def _hides_skews(scores: Mapping[str, Any]) -> bool:
    """Whether the pooled ratio is well above balance, and for counts more than chance explains."""
    if chance := scores.get("by_chance"):
        hidden = scores["pooled"] * (1 - chance["f"] / max(chance["if_alike"], 1e-9))
        return chance["f"] < chance["least_if_alike"] and hidden > HIDDEN_BY_POOLING
    return scores["value"] is not None and scores["pooled"] - scores["value"] > HIDDEN_BY_POOLING
