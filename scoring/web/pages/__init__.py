"""Each module here has a `pages` blueprint, which the app factory finds by itself."""
