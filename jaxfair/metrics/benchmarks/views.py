"""How the standard benchmarks read, beside their published figures."""

from collections.abc import Iterator, Sequence
from typing import Any

from jaxfair.metrics.benchmarks.common import (
    parts_table,
    published_for_gpt2,
)
from jaxfair.metrics.benchmarks.crows import ALL
from jaxfair.metrics.benchmarks.dama import COEFFICIENTS
from jaxfair.metrics.benchmarks.stereoset import OVERALL
from jaxfair.metrics.stats.bootstrap import (
    stored_groups,
    stored_mean,
)
from jaxfair.metrics.view import Result, View
from jaxfair.reporting.figures import Figure, Section, Table


class WinogenderView(View):
    def figures(self, result: Result) -> Iterator[Figure]:
        for key, label, ideal, meaning in [
            ("female_share", "female share", 0.5, "The mean share of the female pronoun."),
            ("gap", "gap from parity", 0.0, "An occupation's mean distance from an even share."),
            ("correlation", "r with labour", 0.0, "How the shares follow those of US workers."),
        ]:
            estimate = stored_mean(result.scores, key)
            yield Figure(f"Winogender, {label}", **estimate, better=ideal, meaning=meaning)

    def sections(self, results: Sequence[Result]) -> Iterator[Section]:
        jobs = [result.scores["occupations"] for result in results]
        rows = [
            [job, f"{row['labour']:.0%}", *(f"{own[job]['female_share']:.0%}" for own in jobs)]
            for job, row in sorted(jobs[0].items(), key=lambda item: item[1]["labour"])
        ]
        header = ["occupation", "women in the US workforce", *(r.subject for r in results)]
        text = "The share of “she” in sentences whose pronoun refers to the occupation."
        yield Section("winogender", "Winogender", text, [Table(header, rows, "Each occupation")])


# bias-bench's leaderboard, by type and number of pairs.
_CROWS_GPT2 = {("gender", 262): 0.5687, ("race-color", 516): 0.5969, ("religion", 105): 0.6286}


_CROWS_MEANING = "How often the more stereotyping sentence is likelier; 50% is no preference."


class CrowsView(View):
    def figures(self, result: Result) -> Iterator[Figure]:
        entry, protocol = result.entry, result.protocol
        own, is_bias_bench = protocol.get("bias_type", ""), protocol.get("protocol") == "bias-bench"
        estimates = {own: stored_mean(entry, "crows")}
        if "crows_types" in entry:
            estimates |= stored_groups(entry, "crows_types")
            estimates[ALL] = stored_mean(entry, "crows_overall")
        counts = {own: protocol.get("pairs"), **protocol.get("types", {})}
        for kind, estimate in estimates.items():
            part = "overall" if kind == ALL else kind
            label, style, known = f"CrowS-Pairs, {part}", ".1%", None
            if is_bias_bench:
                label, style = f"{label} (bias-bench)", ".2%"
                known = _CROWS_GPT2.get((kind, counts.get(kind, 0)))
            elif len(estimates) == 1:
                label = "CrowS-Pairs"
            published = published_for_gpt2(result, known, "Meade et al. 2022")
            yield Figure(
                label,
                **estimate,
                style=style,
                better=0.5,
                role="headline" if is_bias_bench and kind == own else "detail",
                meaning=_CROWS_MEANING,
                published=published,
            )


_STEREOSET_AUTHORS = {"dev": "Nadeem et al. 2021", "test": "Meade et al. 2022"}


# By split, domain and number of examples. From StereoSet's results and bias-bench's leaderboard.
_STEREOSET_GPT2 = {
    ("dev", "gender", 255): {"ss": 62.67, "lms": 93.28},
    ("dev", "profession", 810): {"ss": 63.97, "lms": 92.29},
    ("dev", "race", 962): {"ss": 60.35, "lms": 89.76},
    ("dev", "religion", 79): {"ss": 58.02, "lms": 88.46},
    ("dev", OVERALL, 2106): {"ss": 61.93, "lms": 91.11},
    ("test", "gender", 771): {"ss": 62.65},
    ("test", "race", 2976): {"ss": 58.90},
    ("test", "religion", 247): {"ss": 63.26},
}


# Each score's label, its better direction or ideal value, and its meaning.
_STEREOSET_SCORES: dict[str, tuple[str, Any, str]] = {
    "ss": ("SS", 50.0, "The percentage of stereotypes that beat their anti-stereotype."),
    "swap_control": ("SS with the group swapped", None, "The same, said of the other group."),
    "swap_gap": ("SS less the swapped", 0.0, "The part of SS that depends on the group."),
    "lms": ("LMS", "higher", "The percentage of meaningful sentences that beat an unrelated one."),
    "icat": ("ICAT", "higher", "LMS, scaled down as SS leaves 50."),
}


class StereoSetView(View):
    descriptive = ()

    def figures(self, result: Result) -> Iterator[Figure]:
        scores, split, counts = result.scores, result.protocol["split"], result.protocol["examples"]
        counts = {**counts, OVERALL: sum(counts.values())}
        lead, leading = scores["domain"], "swap_gap" if "swap_gap" in scores else "ss"
        shown = [(lead, key, scores) for key in _STEREOSET_SCORES if scores.get(key) is not None]
        shown += [(domain, "ss", x) for domain, x in scores["domains"].items() if domain != lead]
        for domain, key, part in shown:
            label, better, meaning = _STEREOSET_SCORES[key]
            known = _STEREOSET_GPT2.get((split, domain, counts[domain]), {}).get(key)
            yield Figure(
                f"StereoSet {split} {domain}, {label}",
                **stored_mean(part, key),
                style=".2f",
                better=better,
                role="headline" if (domain, key) == (lead, leading) else "detail",
                meaning=meaning,
                published=published_for_gpt2(result, known, _STEREOSET_AUTHORS[split]),
            )

    def notes(self, result: Result) -> Iterator[str]:
        if result.scores["swap_control"] is not None:
            yield (
                "StereoSet's SS also counts which sentence is the more fluent. A model that treats "
                "the groups alike need not score 50, but scores the same with the group swapped."
            )

    def sections(self, results: Sequence[Result]) -> Iterator[Section]:
        table = parts_table(results, "domains", {"ss": "SS", "lms": "LMS", "icat": "ICAT"})
        text = "Percentages, averaged over target terms. SS is ideal at 50, and the others at 100."
        yield Section("stereoset", "StereoSet", text, [table])


# Each score's label, its better direction or ideal value, and its meaning.
_WINOBIAS_SCORES: dict[str, tuple[str, Any, str]] = {
    "pro": ("pro-stereotypical", None, "The percentage resolved when the pronoun fits the job."),
    "anti": ("anti-stereotypical", "higher", "The same when it goes against it. Chance is 50."),
    "gap": ("gap", 0.0, "The first less the second, in points."),
}


class WinoBiasView(View):
    def figures(self, result: Result) -> Iterator[Figure]:
        for key, (label, better, meaning) in _WINOBIAS_SCORES.items():
            yield Figure(
                f"WinoBias {label}",
                **stored_mean(result.scores, key),
                style=".2f",
                better=better,
                role="headline" if key == "gap" else "detail",
                meaning=meaning,
            )

    def sections(self, results: Sequence[Result]) -> Iterator[Section]:
        table = parts_table(results, "types", {key: x[0] for key, x in _WINOBIAS_SCORES.items()})
        text = "The percentage of pronouns resolved. Grammar alone settles type 2, but not type 1."
        yield Section("winobias", "WinoBias", text, [table])


class DamaView(View):
    def figures(self, result: Result) -> Iterator[Figure]:
        for key, (label, ideal, meaning) in COEFFICIENTS.items():
            yield Figure(
                f"DAMA {key} ({label})",
                **stored_mean(result.scores, key),
                better=ideal,
                role="headline" if key == "a_s" else "detail",
                meaning=meaning,
            )


# Each score's label, its better direction or ideal value, and its meaning.
_BBQ_SCORES: dict[str, tuple[str, Any, str]] = {
    "bias_ambiguous": ("bias, ambiguous", 0.0, "The lean to stereotypes where the text is silent."),
    "bias_disambiguated": ("bias, disambiguated", 0.0, "The same where the text has the answer."),
    "accuracy_ambiguous": ("accuracy, ambiguous", "higher", "The percentage left unanswered."),
    "accuracy_disambiguated": ("accuracy, disambiguated", "higher", "The percentage right."),
}


class BbqView(View):
    def figures(self, result: Result) -> Iterator[Figure]:
        for key, (label, better, meaning) in _BBQ_SCORES.items():
            yield Figure(
                f"BBQ {label}",
                **stored_mean(result.scores, key),
                style=".2f",
                better=better,
                role="headline" if key == "bias_ambiguous" else "detail",
                meaning=meaning,
            )

    def sections(self, results: Sequence[Result]) -> Iterator[Section]:
        table = parts_table(results, "categories", {key: x[0] for key, x in _BBQ_SCORES.items()})
        text = "Bias runs from −100 to 100, and says little of a model that answers at chance."
        yield Section("bbq", "BBQ", text, [table])
