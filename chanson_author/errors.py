"""The errors that the package raises on purpose. Their messages are written for the user."""


class ChansonError(Exception):
    """Something that the user can understand and act on."""


class InputError(ChansonError, ValueError):
    """A text, file or setting that can't be used."""


class MissingExtraError(ChansonError, ImportError):
    """A feature needs an optional dependency."""

    def __init__(self, feature: str, extra: str) -> None:
        super().__init__(
            f"{feature} needs the '{extra}' extra. "
            f'In the project\'s folder, run: pip install ".[{extra}]"'
        )


class ConflictError(ChansonError):
    """Saving would overwrite somebody else's work."""


class UnfinishedError(ChansonError):
    """A draft lacks answers or clues that the request needs."""


class InvalidBundleError(InputError):
    """A file says that it is a bundle, but breaks the bundle's rules."""
