import pytest

from harness.phones import page_posts
from tranque.firmware.cameras.recording import video_frames


@pytest.fixture(scope="session")
def posts(tranque_video):
    """What a phone's page sends of a hand that ends in a tranque, with 51 points for us."""
    return page_posts(video_frames(tranque_video))
