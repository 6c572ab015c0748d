"""Teach the running reader a table's own tiles, remember that, and undo it."""

from contextlib import suppress

import numpy as np

from tranque.app.store.files.lessons import Lessons, StoredLesson
from tranque.arrays import Correction
from tranque.models.layout import READER_CLASSES, READER_FEATURES
from tranque.scoring.messages import Refusal
from tranque.vision.photos import decode_photo
from tranque.vision.table_reader import TableReader
from tranque.vision.tools.personalisation import Lesson, teach


def learn(table_reader: TableReader, lessons: Lessons, jpegs: list[bytes], highest: int) -> Lesson:
    """A lesson that does not help changes nothing: an earlier one stays."""
    lesson = teach(table_reader, [decode_photo(jpeg) for jpeg in jpegs], highest)
    if lesson.correction is not None:
        lessons.save(lesson.correction, highest, jpegs)
        table_reader.reader = table_reader.taught(lesson.correction).reader
    return lesson


def recall(table_reader: TableReader, lessons: Lessons) -> None:
    """After an upgrade of the weights, the kept photos are learned from again."""
    stored = lessons.load()
    if stored is None:
        return
    correction = stored.correction
    if correction is None:
        correction = _learned_again(table_reader, stored)
        with suppress(OSError):  # on a full disk it is learned again at the next start
            lessons.save(correction, stored.highest, stored.jpegs)
    table_reader.reader = table_reader.taught(correction).reader


def _learned_again(table_reader: TableReader, stored: StoredLesson) -> Correction:
    """A lesson that these weights do not need is stored empty, or each start would repeat it."""
    with suppress(Refusal):
        lesson = teach(table_reader, [decode_photo(jpeg) for jpeg in stored.jpegs], stored.highest)
        if lesson.correction is not None:
            return lesson.correction
    return np.zeros((READER_FEATURES, READER_CLASSES), np.float32)


def forget(table_reader: TableReader, lessons: Lessons) -> None:
    lessons.forget()
    table_reader.reader = table_reader.taught(None).reader
