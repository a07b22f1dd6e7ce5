"""The house rules that a page shows are the ones that it prints."""

import re
from html import unescape

import pypdfium2
import pytest


@pytest.mark.parametrize("address", ["/rules/kout?", "/referee?game=kout&"], ids=["book", "referee"])
def test_rules_chosen_without_a_match_are_printed(client, address):
    shown = client.get(f"{address}rule.target=83&rule.made_bawn=9&lang=en").text
    link = unescape(re.search(r'href="([^"]+)" id="rules-pdf"', shown)[1])
    with pypdfium2.PdfDocument(client.get(link).data) as document:
        assert len(document) == 1
        text = " ".join(document[0].get_textpage().get_text_range().split())
    assert "83" in text.split()
    assert "5 5 6 7 8 9" in text
    assert "5 5 6 7 8 36" not in text


def test_a_rule_that_does_not_exist_is_not_printed(client):
    assert client.get("/rules/kout.pdf?rule.made_bawn=10").status_code == 422
