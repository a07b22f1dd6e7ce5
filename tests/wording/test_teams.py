import pytest

from scoring.wording.teams import short_names


@pytest.mark.parametrize(
    ("names", "short"),
    [
        (("فريق بو خالد", "فريق بو ناصر"), ("بو خالد", "بو ناصر")),
        (("فريق بو خالد والشباب اللي معاه", "فريق بو ناصر"), ("بو خالد", "بو ناصر")),
        (("أبو عبد الرحمن", "أبو عبد العزيز"), ("أبو عبد الرحمن", "أبو عبد العزيز")),
        (("عبدالرحمن و عبدالعزيز", "نجوم الليل"), ("عبدالرحمن", "نجوم الليل")),
        (("ديوانية الخميس", "ديوانية الجمعة"), ("الخميس", "الجمعة")),
        (("Team Falcons of the North", "Falcons"), ("Falcons of the North", "Falcons")),
        (("فريق الصقور", "الصقور"), ("فريق الصقور", "الصقور")),
        (("فريق", "Team"), ("فريق", "Team")),
    ],
)
def test_short_names_keep_a_kunya_whole_and_stay_apart(names, short):
    assert tuple(short_names(dict(zip("ab", names, strict=True))).values()) == short


def test_a_long_name_is_not_cut_down_to_the_word_diwaniya():
    assert short_names({"a": "ديوانية المطيري وإخوانه", "b": "الصقور"})["a"] == "المطيري"
    assert short_names({"a": "ديوانية فهد", "b": "الصقور"})["a"] == "ديوانية فهد"
