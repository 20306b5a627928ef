"""Whether two runs are the same up to rounding."""

import numpy as np

from jaxfair.runs.checkpoints import Checkpoints
from jaxfair.runs.folder import RunFolder
from jaxfair.runs.log import read_log


def final_arrays(run):
    return Checkpoints(RunFolder(run).checkpoints).latest()[1]


def assert_same_arrays(actual, expected):
    """Adam's moments are among them, and those show a wrongly scaled gradient."""
    assert actual.keys() == expected.keys()
    for name, value in expected.items():
        np.testing.assert_allclose(
            actual[name], value, rtol=0, atol=2e-4 * np.abs(value).max(), err_msg=name
        )


def assert_same_run(actual, expected):
    assert_same_arrays(final_arrays(actual), final_arrays(expected))
    logs = read_log(RunFolder(actual).log), read_log(RunFolder(expected).log)
    for line, wanted in zip(*logs, strict=True):
        assert line.keys() == wanted.keys()
        np.testing.assert_allclose(
            [line[name] for name in wanted], list(wanted.values()), rtol=1e-4, atol=1e-6
        )
