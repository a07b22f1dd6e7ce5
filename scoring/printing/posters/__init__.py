"""Pictures to share: a win, an award, a promotion, a podium, and the preview of a link."""
