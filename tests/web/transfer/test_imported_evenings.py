"""Old results, imported tonight, take their place among a diwaniya's evenings."""

import re
from io import BytesIO

from tests.support.evening_keeper import NINE

RESULTS = b"Date,Us,Them\n2024-03-05,158,96\n2024-04-02,110,160\n2024-04-02,152,40\n"


def test_imported_results_are_listed_after_tonight_and_counted(keeper):
    keeper.win(keeper.gather(NINE[:4]).start())
    group_id = keeper.evening.group_id
    keeper.post(f"/import?group={group_id}", file=(BytesIO(RESULTS), "old.csv"), game="baloot", store="")
    for path in ("/evenings", f"/g/{group_id}", f"/g/{group_id}/evenings"):
        listed = re.findall(r'href="/e/(\w+)[^>]*>(.*?)</a>', keeper.html(path), re.DOTALL)
        evenings = [(each, text) for each, text in listed if re.search(r"\d+ match", text)]
        assert [re.search(r"(\d+) match", text)[1] for _, text in evenings] == ["1", "2", "1"], path
        assert evenings[0][0] == keeper.evening_id
        assert "2 April 2024" in evenings[1][1]
        assert "5 March 2024" in evenings[2][1]
