"""The session summary: in words, and drawn as a PDF or a picture."""
