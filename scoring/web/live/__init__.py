"""Event streams and the viewers who hold them."""
