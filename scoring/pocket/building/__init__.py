"""Makes the pocket edition's static files. None of this runs on the phone."""
