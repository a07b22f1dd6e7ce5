from referee.rulings import Refusal
from scoring.formats.match_files import MatchFile
from scoring.formats.spreadsheets.layouts import Choices


def read_matches(data, game=None):
    """Each record with its sheet, or the refusal that stands in its place."""
    for each in MatchFile(data, Choices(game)):
        yield each if isinstance(each, Refusal) else (each.record, each.sheet)
