import os
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def data_dir():
    if not os.environ.get("JAXFAIR_DATA_DIR"):
        pytest.skip("needs the public data sets: set JAXFAIR_DATA_DIR")
    return Path(os.environ["JAXFAIR_DATA_DIR"])
