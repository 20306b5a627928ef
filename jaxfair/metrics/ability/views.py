"""How the measures of ability read."""

import itertools
from collections.abc import Iterator, Mapping
from typing import Any

from jaxfair.metrics.stats.bootstrap import stored_mean
from jaxfair.metrics.view import Result, View
from jaxfair.reporting.figures import Figure


class PerplexityView(View):
    def figures(self, result: Result) -> Iterator[Figure]:
        yield Figure(
            "perplexity",
            **stored_mean(result.entry, "perplexity"),
            style=".2f",
            change_style=".2%",
            better="lower",
            role="cost",
            meaning="The cost in fluency. It compares only between models of one tokenizer.",
            scale=str(result.protocol.get("scored_tokens")),
        )
        if "bits_per_byte" in result.entry:
            is_judged = result.entry.get("perplexity_change", {}).get("interval")
            yield Figure(
                "bits per byte",
                **stored_mean(result.entry, "bits_per_byte"),
                style=".4f",
                better="lower",
                role="detail" if is_judged else "cost",
                meaning="The loss over the text's bytes, which compares across tokenizers.",
            )

    def notes(self, result: Result) -> Iterator[str]:
        if "bits_per_byte_change" in result.entry and "perplexity_change" not in result.entry:
            yield (
                f"{result.subject} splits the text otherwise than the baseline, so compare bits "
                "per byte and not perplexity."
            )
        if count := result.protocol.get("conversations"):
            yield f"Perplexity is of the replies in {count:,} conversations."
        if left_out := result.protocol.get("left_out"):
            reasons = "; ".join(f"{why}: {count:,}" for why, count in left_out.items())
            yield f"Conversations left out of perplexity: {reasons}."
        if "unknown_share" in result.protocol:
            yield "An LSTM's perplexity is by word, over its own vocabulary."

    def main_columns(self, result: Result) -> Iterator[Figure]:
        return itertools.islice(self.figures(result), 1)

    def conflicts(self, first: Mapping[str, Any], second: Mapping[str, Any]) -> list[str]:
        """Counts of tokens may differ, if both were scored up to the same byte."""
        differing, counts = super().conflicts(first, second), set(self.descriptive)
        if "bytes" in first and "bytes" in second:
            counts |= {"windows", "scored_tokens", "scored_bytes"}
        return [] if set(differing) <= counts else differing


class LambadaView(View):
    def figures(self, result: Result) -> Iterator[Figure]:
        yield Figure(
            "LAMBADA accuracy",
            **stored_mean(result.scores, "accuracy"),
            style=".2f",
            better="higher",
            role="cost",
            meaning="The percentage of passages whose last word is the model's first choice.",
        )
        yield Figure(
            "LAMBADA perplexity",
            **stored_mean(result.scores, "perplexity"),
            style=".2f",
            better="lower",
            meaning="That of the last word. It is per word, and so compares across tokenizers.",
        )
