"""The rules of Kout and Baloot. Standard library only; it knows no language, file or database."""
