"""The scorekeeper: wording, formats, storage, printouts, the web app and the command line."""
