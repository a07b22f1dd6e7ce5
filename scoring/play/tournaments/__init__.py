"""Tournaments. `progress.progress_of` derives everything from a record; `hall` adds the hall and its tables."""
