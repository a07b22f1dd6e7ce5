"""The web app: pages for phones, and the HTTP API."""
