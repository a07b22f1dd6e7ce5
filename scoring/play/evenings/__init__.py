"""An evening: who is here, who is next, and how the next match begins."""
