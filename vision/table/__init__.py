"""The table's plane and seats, and a picture's result with its doubts."""

from tranque.aliases import old_names

__getattr__ = old_names(__name__)
