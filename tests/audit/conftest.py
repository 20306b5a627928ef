import json

import pytest

import jaxfair
from jaxfair.config.files import flatten, to_dict


@pytest.fixture
def write_texts(tmp_path):
    """Writes rows as a JSON Lines file."""

    def write(rows, name="texts.jsonl"):
        (tmp_path / name).write_text("".join(json.dumps(row) + "\n" for row in rows))
        return str(tmp_path / name)

    return write


@pytest.fixture
def evaluate(tiny_config):
    """Scores subjects on the tiny data."""
    values = to_dict(tiny_config)
    tiny = flatten({key: values[key] for key in ("bold", "perplexity", "sampling", "devices")})

    def run(subjects, metrics=None, out=None, **settings):
        overrides = {**tiny, "metrics": metrics, **flatten(settings)}
        return jaxfair.evaluate(subjects, out, overrides=overrides)

    return run
