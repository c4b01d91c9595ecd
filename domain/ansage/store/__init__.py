"""The campaign file: append-only streams of records, kept by `eventsourcing` in SQLite."""

import os

# The library imports whatever module this variable names, as soon as it is imported itself.
os.environ.pop("TZINFO_TOPIC", None)
