"""The home page, a phone's options, and putting Qaid on its home screen."""

VIEWS = ("starting", "install", "options", "pocket")
