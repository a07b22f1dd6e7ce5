"""Standings to pin up or to send: a diwaniya's, and the parts that an evening's summary shares with them."""
