"""Reads the referee's pages, and presses their buttons."""

import json
import re
import uuid
from html import unescape
from urllib.parse import unquote


def unmarked(text):
    return re.sub("[\u2066-\u2069]", "", text)


def verdict(reply):
    return unmarked(unescape(re.sub("</?span.*?>", "", re.search(r'id="verdict">(.*?)</h2>', reply.text)[1])))


def address_of(reply):
    """The address that a browser shows once this page has opened."""
    return f"{reply.request.path}?" + unescape(re.search(r'name="facts" content="([^"]*)"', reply.text)[1])


def link(reply, name):
    href = unescape(re.search(rf'id="{name}" href="([^"]+)"', reply.text)[1])
    return reply.request.path + href if href.startswith("?") else href


def post(scorer, address, verb, **fields):
    path, query = address.split("?")
    form = {"csrf_token": scorer.token, "revision": scorer.program.match["revision"], "request_id": uuid.uuid4().hex}
    return scorer.client.post(f"{path}/{verb}?{query}&match={scorer.program.id}", data=form | fields)


def filled(reply):
    return json.loads(unquote(reply.location.partition("#fill=")[2]))
