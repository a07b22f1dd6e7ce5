"""The session summary: as figures, in words, and drawn as a PDF or a picture."""
