"""What every import shares: recognising stored matches, writing unseen, publishing, and taking back."""
