import contextlib
import shutil

import pytest

from tests.stored.known import FIXTURES


@pytest.fixture(scope="module", autouse=True)
def _in_a_copy(tmp_path_factory):
    """The stored runs name their model and data by relative paths."""
    folder = tmp_path_factory.mktemp("stored")
    shutil.copytree(FIXTURES, folder, dirs_exist_ok=True)
    with contextlib.chdir(folder):
        yield
