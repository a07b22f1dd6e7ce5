"""The session summary: `tally` counts, `told` words it, and `drawing` makes the PDF and the picture."""
