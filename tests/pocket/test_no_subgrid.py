"""Chrome before 117 has no subgrid. A browser drops a value that it does not know, so the stand-in misspells it."""

import pytest


@pytest.mark.proof
def test_each_players_cards_lie_beside_his_name_without_subgrid(phone):
    def misspelt(route):
        reply = route.fetch()
        route.fulfill(response=reply, body=reply.text().replace("subgrid", "unknown"))

    phone.page.route("**/*.css", misspelt)
    phone.page.goto("/referee/baloot/projects?trump=S&contract=hokum&first=1&lang=en")
    phone.page.locator("#picker[data-ready]").wait_for()
    name, cards = (phone.page.locator(f".pile {part}").first.bounding_box() for part in (".holder", ".laid"))
    assert name["x"] + name["width"] <= cards["x"]
