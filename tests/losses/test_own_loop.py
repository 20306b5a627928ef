import runpy
import sys
from pathlib import Path

import jax
import numpy as np

EXAMPLE = str(Path(__file__).parents[2] / "examples" / "own_loop.py")


def test_the_example_trains_alike_on_one_device_and_on_all(monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", [EXAMPLE, "--steps", "40"])
    example = runpy.run_path(EXAMPLE, run_name="__main__")
    on_all = [line.split()[2::2] for line in capsys.readouterr().out.splitlines()]
    on_one = np.array(list(example["train"](40, jax.local_devices()[:1])))
    np.testing.assert_allclose(np.array(on_all, float), on_one[9::10], atol=1e-3)
    # q has learnt the groups, and D has left the identity.
    assert on_one[-10:, 0].mean() < 0.8 * np.log(2) and on_one[0, 3] == 0 < on_one[-1, 3]
