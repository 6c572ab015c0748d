from pathlib import Path

import pytest
from hypothesis import settings

from harness.films import SHORT_TRANQUE, plain_hand, write_video
from harness.serving import Server
from tranque.vision.table_reader import TableReader

settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=120, database=None
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def eyes():
    return TableReader()


@pytest.fixture(scope="session")
def shared():
    folder = Path(__file__).parents[2] / "shared"
    if not (folder / "photos" / "labels.json").exists():
        pytest.skip("the real photos are not in ../shared")
    return folder


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path / "data") as running:
        yield running


@pytest.fixture(scope="session")
def tranque_video(tmp_path_factory):
    """`plain_hand(SHORT_TRANQUE)`, rendered once."""
    frames = (frame for _, frame in plain_hand(SHORT_TRANQUE).frames())
    return write_video(tmp_path_factory.mktemp("film") / "hand.mp4", frames)
