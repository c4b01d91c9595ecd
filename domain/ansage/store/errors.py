"""What can be wrong with a campaign file, each with its cause in a sentence."""

from pathlib import Path

from ansage.errors import AnsageError
from ansage.language import _


class StoreError(AnsageError):
    def __init__(self, path: Path, sentence: str, **facts: object) -> None:
        super().__init__(sentence.format(file=path.name or path, **facts))
        self.path = path


class Missing(StoreError):
    def __init__(self, path: Path) -> None:
        super().__init__(path, _("There is no campaign file at {place}."), place=path)


class Foreign(StoreError):
    def __init__(self, path: Path) -> None:
        super().__init__(path, _("{file} is not an Ansage campaign. It was left as it is."))


class TooNew(StoreError):
    def __init__(self, path: Path) -> None:
        sentence = _("{file} was written by a newer Ansage. Update Ansage to open it.")
        super().__init__(path, sentence)


class Corrupt(StoreError):
    def __init__(self, path: Path, cause: str) -> None:
        super().__init__(path, _("{file} is damaged: {cause}. It was left as it is."), cause=cause)


class InUse(StoreError):
    def __init__(self, path: Path) -> None:
        sentence = _("{file} is open in another Ansage. Only one can write to it at a time.")
        super().__init__(path, sentence)


class Inaccessible(StoreError):
    def __init__(self, path: Path, cause: str) -> None:
        super().__init__(path, _("{file} cannot be opened: {cause}."), cause=cause)


class NotSaved(StoreError):
    def __init__(self, path: Path, cause: str) -> None:
        super().__init__(path, _("Not saved to {file}: {cause}."), cause=cause)


class Changed(NotSaved):
    """Another program has written to the open file, or put another in its place."""
