"""What happens at a table. It knows no request and no database."""
