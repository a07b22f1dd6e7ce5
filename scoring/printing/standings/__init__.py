"""A diwaniya's standings to pin up or to send: a PDF, a picture and text."""
