"""An error names its field in the players' words."""

import pytest

from scoring.wording.catalogues import LANGUAGES, catalogue


@pytest.mark.parametrize("lang", LANGUAGES)
def test_no_field_is_called_by_its_code(lang):
    fields = {code[6:]: name for code, name in catalogue(lang).items() if code.startswith("field.")}
    assert {"start", "buyer_total"} <= fields.keys()
    assert [code for code, name in fields.items() if name == code or "_" in name] == []
