"""An evening: who is here, who plays next, and its summary."""

VIEWS = ("roster", "lineup", "carried", "summary")
