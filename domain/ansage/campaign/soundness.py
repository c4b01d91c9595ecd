"""Where the manual tells programs to find these."""

from ansage.store.integrity.checking import Report, check
from ansage.store.integrity.salvage import rescue

__all__ = ["Report", "check", "rescue"]
