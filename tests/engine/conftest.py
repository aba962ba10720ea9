import pytest

from ro_tts_engine import Speaker
from ro_tts_engine.frontend import load_pipeline


@pytest.fixture(scope="package")
def nlp():
    return load_pipeline()


@pytest.fixture(scope="package")
def speaker(nlp):
    return Speaker(nlp=nlp)
