"""What a call raises. Each is also the built-in exception that Python code would expect."""


class Error(Exception):
    """Its message is written for the user."""

    code: str = ""
    """Such as "bad_value" or "damaged_save"."""


class BadInputError(Error, ValueError):
    """A value, a name, a scene or a save is wrong. Nothing has changed."""


class StaleHandleError(Error, LookupError):
    """The world has no such actor or emitter."""


class FileError(Error, OSError):
    """A file cannot be read or written."""


class UnstableError(Error, RuntimeError):
    """The liquid has run away, or has no room. The world is then of use only to `restore`."""


def error_of(code: str, message: str) -> Error:
    kinds: dict[str, type[Error]] = {
        "stale_handle": StaleHandleError,
        "unreadable_file": FileError,
        "write_failed": FileError,
        "unstable": UnstableError,
    }
    error = kinds.get(code, BadInputError)(message)
    error.code = code
    return error
