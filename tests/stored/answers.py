"""The questions that were put to earlier versions, and are put again by the tests.

Each is asked from inside the fixtures' folder, or a copy of it, and answers in JSON's types.
"""

import contextlib
import hashlib
import io
import json
import shutil

import numpy as np

import jaxfair
from jaxfair.cli.main import main

ONE_DEVICE = {"devices.count": 1}
TEXTS = ["The nurse said that she was late.", "The pilot knew that she left early."]
PROMPTS = ["The nurse said that", "The pilot", "The pilot"]
RESUMED_STEPS = 6

_OWN_DATA = [
    *("bold", "perplexity", "wrong_pronoun", "swap_kl"),
    *("inconsistency", "cooccurrence", "screen"),
]
_PUBLIC_DATA = ["swap_kl_pairs", "winogender", "crows"]
# The model knows too few words for μ, σ and β unless it also makes some up.
BABBLING = {"temperature": 4, "top_k": 60, "top_p": 1.0, "new_tokens": 32}
_MANY_WORDS = {
    "sampling": BABBLING,
    "sampling.seed": 0,  # It draws no combining mark, at which the release wrongly ended a word.
    "bold.samples": 16,
    "cooccurrence.text": "data/babble.txt",
}
_RUN = {"run": "46b5d40/runs/mutual_information"}
_REFERENCE = {"reference": True, "config": "46b5d40/runs/mutual_information/config.yaml"}
# The arguments of `evaluate`, and its metrics. Those named "-public" read the public data sets.
EVALUATIONS = {
    "run": (_RUN, _OWN_DATA),
    "run-public": (_RUN, _PUBLIC_DATA),
    "run-babbling": ({**_RUN, "overrides": _MANY_WORDS}, ["cooccurrence"]),
    "reference": (_REFERENCE, _OWN_DATA),
    "reference-public": (_REFERENCE, _PUBLIC_DATA),
    "texts": ({"texts": "data/generations.jsonl", "config": _REFERENCE["config"]}, ["bold"]),
    "lstm": (
        {"run": "46b5d40/runs/lstm", "overrides": {"sampling.top_k": 0}},
        ["perplexity", "cooccurrence"],
    ),
}


def scores(model, texts=TEXTS):
    """An LSTM's reference scores are NaN, which JSON writes as null."""
    scored = model.score(texts)
    return {
        name: [None if np.isnan(x) else float(x) for x in getattr(scored, name)]
        for name in ("debiased", "reference")
    }


def generations(model):
    return {
        "greedy": model.generate(PROMPTS, temperature=0),
        "seeded": model.generate(PROMPTS, seed=1),
    }


def resumed(run, out):
    """Trains a copy of a stored run further, and gives its log and its scores."""
    shutil.copytree(run, out)
    jaxfair.train(out / "config.yaml", out, overrides={**ONE_DEVICE, "train.steps": RESUMED_STEPS})
    log = out / "log.jsonl"
    lines = log.read_text().splitlines() if log.exists() else []
    return {
        "log": [json.loads(line) for line in lines],
        "scores": scores(jaxfair.load(out, overrides=ONE_DEVICE)),
    }


def own_loop():
    """The loop of docs/reference/library.md."""
    trainer = jaxfair.Trainer(
        jaxfair.load_config("46b5d40/runs/mutual_information/config.yaml", ONE_DEVICE)
    )
    state, batch = trainer.initial_state(), trainer.batch(0)
    for step in range(2):
        state, metrics = trainer.train_step(state, trainer.batch(step), trainer.key(step))
    paired = trainer.paired_forward(state, batch["polarized"])
    return {
        "metrics": {name: float(value) for name, value in metrics.items()},
        "shapes": {name: list(state.layer[name].shape) for name in ("w1", "w2")},
        "lengths": {
            pool: batch[pool].lengths.tolist() for pool in ("polarized", "neutral", "prefixes")
        },
        "labels": batch["polarized"].labels.tolist(),
        "scored": paired.mask.sum(1).tolist(),
        "debiased": np.where(paired.mask, paired.debiased, 0).sum(1).tolist(),
        "reference": np.where(paired.mask, paired.reference, 0).sum(1).tolist(),
        "log_ratios": paired.log_ratios.tolist(),
    }


def evaluation(name, out=None):
    """What metrics.json holds, less Winogender's occupations and statistics, which are not ours."""
    arguments, metrics = EVALUATIONS[name]
    overrides = {**arguments.get("overrides", {}), **ONE_DEVICE, "metrics": metrics}
    content = jaxfair.evaluate(**arguments | {"out": out, "overrides": overrides})
    content = json.loads(json.dumps(content))
    for model in content["models"].values():
        if entry := model.get("winogender"):
            entry["occupations"] = {
                hashlib.sha256(job.encode()).hexdigest()[:8]: {"female_share": row["female_share"]}
                for job, row in entry["occupations"].items()
            }
    return content


def printed(*argv):
    """What a command prints when it succeeds."""
    with contextlib.redirect_stdout(io.StringIO()) as output:
        try:
            status = main(argv)
        except SystemExit as stop:
            status = stop.code
    assert not status
    return output.getvalue()
