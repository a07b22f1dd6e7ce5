"""Watching from other screens, and the links and codes that lead there."""

VIEWS = ("watch", "sharing", "codes", "link_previews")
