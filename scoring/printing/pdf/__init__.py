"""Pens, glyphs and the flow of blocks down a page."""
