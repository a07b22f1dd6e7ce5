"""Storage: matches and their histories, evenings, groups. It knows no page or request."""
