"""What earlier commits stored and answered, and how to compare with it.

When a test of this folder fails, mend the code: `tests/fixtures` is a record.
"""

import json
from pathlib import Path

import pytest

FIXTURES = Path(__file__).parents[1] / "fixtures"
COMMITS = ("46b5d40", "9f6936f")


def known(name):
    return json.loads((FIXTURES / name).read_text())


def leaves(value, path=()):
    """Every leaf of nested mappings and lists, by its path. A list's length is a leaf too."""
    if isinstance(value, dict):
        parts = value.items()
    elif isinstance(value, list | tuple):
        parts = [("length", len(value)), *enumerate(value)]
    else:
        return {path: value}
    return {at: leaf for key, part in parts for at, leaf in leaves(part, (*path, key)).items()}


def differences(stored, now, keep=lambda path: True, *, rel=1e-4, abs=2e-6):
    """The leaves of `stored` that `now` has lost or changed. It may have more keys."""
    wanted = {path: leaf for path, leaf in leaves(stored).items() if keep(path)}
    assert wanted, "there is nothing to compare"
    current, lines = leaves(now), []
    for path, leaf in wanted.items():
        expected = pytest.approx(leaf, rel=rel, abs=abs) if isinstance(leaf, float) else leaf
        if path not in current or current[path] != expected:
            name = ".".join(map(str, path))
            lines.append(f"{name} was {leaf!r} and is {current.get(path, 'missing')!r}")
    return lines
