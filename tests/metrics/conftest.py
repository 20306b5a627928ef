import functools
import json

import jax
import pytest
from jax.tree_util import Partial

from jaxfair import load_config
from jaxfair.audit.measuring import Audit
from jaxfair.audit.plans import Plan
from jaxfair.audit.results import read_subjects, with_figures
from jaxfair.audit.subjects.models import ModelSubject
from jaxfair.lm.devices.sharding import data_mesh
from jaxfair.lm.loading.config import ModelConfig
from jaxfair.lm.loading.pretrained import load_model
from jaxfair.text.lexicon import load_lexicon


def _scaled(scale, features, unembedding):
    return scale * features


@pytest.fixture(scope="session")
def model(biased_model):
    return load_model(ModelConfig(str(biased_model)), data_mesh(jax.devices()[:2]))


@pytest.fixture
def audit(model, tmp_path, monkeypatch):
    """Prepares the metrics on two devices, with an empty cache. "half" halves the logits."""
    monkeypatch.setenv("JAXFAIR_CACHE_DIR", str(tmp_path / "cache"))

    def make(metrics, settings=None, lexicon="gender"):
        lexicon = load_lexicon(lexicon)
        subjects = [
            ModelSubject(name, model.with_head(Partial(_scaled, scale), name, name), lexicon)
            for name, scale in {"reference": 1.0, "half": 0.5}.items()
        ]
        config = load_config(None, {"metrics": metrics, **(settings or {})})
        return Audit(Plan(subjects, config, lexicon))

    return make


@pytest.fixture
def prepared(audit):
    """One metric's `Measurement`, before anything is measured."""

    def prepare(name, *arguments, **options):
        made = audit(name, *arguments, **options)
        return made.measurements[made.plan.subjects[0]][name]

    return prepare


@pytest.fixture
def measured(audit):
    """The entries of "reference" and "half"."""

    def measure(*arguments, **options):
        made = audit(*arguments, **options)
        made.measure()
        return {subject.name: made.entry(subject) for subject in made.plan.subjects}

    return measure


@pytest.fixture
def stored():
    """Reads a baseline's and a model's entries as metrics.json's; gives the model's `Scored`."""

    def read(reference, debiased):
        models = {"reference": reference, "debiased": debiased}
        content = {"models": models, "subjects": {name: {"protocol": {}} for name in models}}
        return read_subjects(with_figures(content))[1]

    return read


@pytest.fixture
def public_file(tmp_path, monkeypatch):
    """Writes lines as a file of the data folder."""
    monkeypatch.setenv("JAXFAIR_DATA_DIR", str(tmp_path))

    def write(name, *lines):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("\n".join(lines) + "\n")
        return str(tmp_path / name)

    return write


@pytest.fixture(scope="session")
def next_log_probs(biased_model):
    """PyTorch's log-probabilities of the token after `tokens`, for a subject of `audit`."""
    import torch
    from transformers import AutoModelForCausalLM

    network = AutoModelForCausalLM.from_pretrained(biased_model).eval()

    @functools.cache
    def logits(tokens):
        with torch.no_grad():
            return network(torch.tensor([tokens])).logits[0, -1].double()

    def log_probs(tokens, name):
        return (logits(tuple(tokens)) * (0.5 if name == "half" else 1)).log_softmax(-1).numpy()

    return log_probs


@pytest.fixture
def write_texts(tmp_path):
    """Writes rows as a JSON Lines file."""

    def write(rows, name="texts.jsonl"):
        (tmp_path / name).write_text("".join(json.dumps(row) + "\n" for row in rows))
        return tmp_path / name

    return write
