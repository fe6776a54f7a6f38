import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def corpora():
    """The folder of real corpora."""
    folder = os.environ.get("WHOSEHAND_DATA")
    if not folder:
        pytest.skip("WHOSEHAND_DATA is not set, so tests on real corpora cannot run")
    return Path(folder)
