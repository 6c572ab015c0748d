"""Tells the tests that `make test-fast` leaves out by what they use, so that few need a mark.

A test that is slow for any other reason takes `@pytest.mark.slow`.
"""

import inspect
from functools import cache
from types import CodeType

from harness.serving import TRANQUE

# A test is slow if it uses something from one of these modules, or from one inside them.
SLOW = (
    "playwright",  # a browser
    "tranque.datasets",  # films and rendered pictures
    "tests.forked_server",  # the app in a process of its own
    "tests.rooms",  # pictures of a venue
    "tests.saved_hands",  # filmed hands, which are followed again
    "tranque.vision.table_reader",  # the networks
)
NOT_SLOW = ("tranque.datasets.games",)  # plays hands, and draws nothing
SLOW_FIXTURES = {"shared"}  # the real photos
HELPERS = ("tests.", "harness.")


def is_slow(item):
    """Whether the test or its fixtures name something slow, directly or through helpers."""
    fixtures = (found[-1].func for found in item._fixtureinfo.name2fixturedefs.values())
    functions = [item.function, *fixtures]
    return bool(SLOW_FIXTURES & {*item.fixturenames}) or any(
        map(_reaches_something_slow, functions)
    )


@cache
def _reaches_something_slow(function):
    seen, waiting = set(), [function]
    while waiting:
        value = inspect.unwrap(waiting.pop())
        if value is TRANQUE:  # a new interpreter, which takes a second or two to import the app
            return True
        module = value.__name__ if inspect.ismodule(value) else getattr(value, "__module__", "")
        if id(value) in seen or not module:
            continue
        seen.add(id(value))
        if module.startswith(SLOW) and not module.startswith(NOT_SLOW):
            return True
        if module.startswith(HELPERS):
            waiting += _named_by(value)
    return False


def _named_by(value):
    """A class's methods, or the globals that a function names."""
    if inspect.isclass(value):
        return list(filter(inspect.isfunction, vars(value).values()))
    if not inspect.isfunction(value):
        return []
    return [value.__globals__[name] for name in _names(value.__code__) & value.__globals__.keys()]


def _names(code):
    inner = (_names(one) for one in code.co_consts if isinstance(one, CodeType))
    return set(code.co_names).union(*inner)
