"""Errors whose message is written for the user."""

from importlib import import_module
from types import ModuleType


class InputError(ValueError):
    """A file, setting or saved pipeline that cannot be used; the message says why."""


class MissingExtraError(ImportError):
    """A library that comes with one of the package's extras is not installed."""


def require(module: str, extra: str) -> ModuleType:
    """Import an optional library where it is needed, so that tagging never pays for it."""
    try:
        return import_module(module)
    except ModuleNotFoundError as error:
        raise MissingExtraError(
            f"This needs {error.name}, which comes with the '{extra}' extra. "
            f'Install hi_ner again with it, as in: pip install ".[{extra}]"'
        ) from error
