"""The routes that programs use. Each module has a `pages` blueprint, which the app factory finds by itself."""
