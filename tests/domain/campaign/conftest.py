from tests.domain.store.conftest import _two_fights, path

__all__ = ["_two_fights", "path"]
