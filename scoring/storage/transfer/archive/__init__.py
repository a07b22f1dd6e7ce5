"""Everything stored, or one group, to and from an archive. docs/data.md gives the format and the rules."""
