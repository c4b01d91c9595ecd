"""Where the manual tells programs to find these."""

from ansage.store.integrity import Report, check
from ansage.store.rescue import rescue

__all__ = ["Report", "check", "rescue"]
