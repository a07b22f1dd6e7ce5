"""PDFs, pictures and text."""
