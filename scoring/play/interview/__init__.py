"""The referee's questions as players put them: what each page asks, shows and hands to the sheet."""
