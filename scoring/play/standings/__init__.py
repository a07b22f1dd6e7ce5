"""A group's standings, ranks and awards. All of it is derived from the stored sheets, and none is entered."""
