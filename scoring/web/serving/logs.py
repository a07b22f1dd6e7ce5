"""Keeps ids and keys out of every log, whoever writes the line: an id alone lets its reader watch."""

import logging
import re
import traceback
from functools import cache
from typing import Any

# Shorter than an id, so that a link cut short is caught too.
_SECRET = re.compile("[0-9a-fA-F]{16,}")
_QUERY = re.compile(r"\?\S+(?= HTTP/)")


@cache
def install() -> None:
    make = logging.getLogRecordFactory()

    def make_clean(*args: Any, **kwargs: Any) -> logging.LogRecord:
        record = make(*args, **kwargs)
        text = record.getMessage()
        if record.exc_info:
            text = "".join([text.rstrip(), "\n", *traceback.format_exception(*record.exc_info)]).rstrip()
        if (clean := _SECRET.sub("[hidden]", _QUERY.sub("", text))) != text:
            record.msg, record.args, record.exc_info = clean, (), None
        return record

    logging.setLogRecordFactory(make_clean)
