"""Keeps ids and keys out of every log, whoever writes the line: an id alone lets its reader watch."""

import logging
import re
import traceback

# Shorter than an id, so that a link cut short is caught too.
_SECRET = re.compile("[0-9a-fA-F]{16,}")
_QUERY = re.compile(r"\?\S+(?= HTTP/)")
_LOGGERS = ("qaid", "werkzeug", "uvicorn.error", "asyncio")


def install() -> None:
    for name in _LOGGERS:
        logging.getLogger(name).addFilter(_scrub)


def _scrub(record: logging.LogRecord) -> bool:
    text = record.getMessage()
    if record.exc_info:
        text = "".join([text.rstrip(), "\n", *traceback.format_exception(*record.exc_info)]).rstrip()
    record.msg, record.args = _SECRET.sub("[hidden]", _QUERY.sub("", text)), ()
    record.exc_info = record.exc_text = None
    record.__dict__.pop("color_message", None)
    return True
