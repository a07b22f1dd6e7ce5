"""What the page that begins an event stream shares with the gateway that keeps it open."""

# The key of a request's `Viewer` in its ASGI scope.
VIEWER = "qaid.viewer"


def event(revision: int) -> bytes:
    return b'data: {"revision": %d}\n\n' % revision
