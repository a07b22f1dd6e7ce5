"""Tournaments. `progress.progress_of` derives everything from a record; `running` adds the hall and its tables."""
