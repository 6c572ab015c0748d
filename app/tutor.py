"""Teach the running reader a table's own tiles, remember that, and undo it."""

from tranque.app.store.lessons import Lessons
from tranque.vision.eyes import Eyes
from tranque.vision.photos import decode_photo
from tranque.vision.teaching import Lesson, teach


def learn(eyes: Eyes, lessons: Lessons, jpegs: list[bytes], highest: int) -> Lesson:
    """A lesson that does not help changes nothing: an earlier one stays."""
    lesson = teach(eyes, [decode_photo(jpeg) for jpeg in jpegs], highest)
    if lesson.correction is not None:
        lessons.save(lesson.correction, highest, jpegs)
        eyes.reader = eyes.taught(lesson.correction).reader
    return lesson


def recall(eyes: Eyes, lessons: Lessons) -> None:
    """After an upgrade of the weights, the kept photos are learned from again."""
    stored = lessons.load()
    if stored and stored.correction is None:
        learn(eyes, lessons, stored.jpegs, stored.highest)
    elif stored:
        eyes.reader = eyes.taught(stored.correction).reader


def forget(eyes: Eyes, lessons: Lessons) -> None:
    lessons.forget()
    eyes.reader = eyes.taught(None).reader
