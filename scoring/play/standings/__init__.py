"""Standings, highlights, ranks and awards. All of it is derived from the sheets, and none is entered."""
