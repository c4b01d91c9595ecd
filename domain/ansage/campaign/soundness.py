"""Where the manual tells programs to find these."""

from ansage.store.integrity import Report, check, rescue

__all__ = ["Report", "check", "rescue"]
