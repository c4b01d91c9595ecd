"""The export of the open fight."""

from ansage_desktop.forms.export_window import ExportWindow

__all__ = ["ExportWindow"]
