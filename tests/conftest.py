import gc
import os
from pathlib import Path

import pytest
from hypothesis import settings

from harness.films import SHORT_TRANQUE, plain_hand, write_video
from tests.forked_server import ForkedServer
from tests.slow import is_slow
from tranque.vision.table_reader import TableReader

settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=120, database=None
)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """First, so that `-m "not slow"` sees the marks."""
    for item in filter(is_slow, items):
        item.add_marker(pytest.mark.slow)


def pytest_collection_finish():
    """The imported modules stay for good, so the collector need not visit them again and again."""
    gc.freeze()


@pytest.fixture(scope="session")
def table_reader():
    return TableReader()


@pytest.fixture(scope="session")
def shared():
    folder = Path(__file__).parents[2] / "shared"
    if not (folder / "photos" / "labels.json").exists():
        pytest.skip("the real photos are not in ../shared")
    return folder


@pytest.fixture
def server(tmp_path):
    with ForkedServer(tmp_path / "data") as running:
        yield running


@pytest.fixture(scope="session")
def tranque_video(tmp_path_factory):
    """`plain_hand(SHORT_TRANQUE)`, rendered by the first worker that needs it."""
    own = tmp_path_factory.getbasetemp()
    video = (own.parent if "PYTEST_XDIST_WORKER" in os.environ else own) / "hand.mp4"
    if not video.exists():
        frames = (frame for _, frame in plain_hand(SHORT_TRANQUE).frames())
        write_video(own / "unfinished.mp4", frames).replace(video)
    return video
