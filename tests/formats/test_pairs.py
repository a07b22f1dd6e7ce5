import pytest

from scoring.formats.pairs import names_in


@pytest.mark.parametrize(
    ("cell", "size", "names"),
    [
        ("سعد-فهد", 2, "سعد|فهد"),
        ("سعد -فهد", 2, "سعد|فهد"),
        ("سعدٌ-فهد", 2, "سعدٌ|فهد"),
        ("بو وعلان وسعد", 2, "بو وعلان|سعد"),
        ("سعد و وهاب", 2, "سعد|وهاب"),
        ("واصل و وسام", 3, "واصل|وسام"),
        ("عبدالله والوليد", 2, "عبدالله|الوليد"),
        ("وائل ووليد", 2, "وائل|وليد"),
        ("خالد وليد وبو سعد", 2, "خالد وليد|بو سعد"),
        ("سعد وزان و فهد", 2, "سعد وزان|فهد"),
        ("سعد، فهد وناصر", 3, "سعد|فهد|ناصر"),
        ("Saad Al-Ali and Abdul-Aziz", 3, "Saad Al-Ali|Abdul-Aziz"),
        ("Saad Al-Ali-Omar", 2, "Saad Al-Ali|Omar"),
        ("A-Team", 2, "A-Team"),
        (" Ali  +Bo/ ", 2, "Ali|Bo"),
    ],
)
def test_partners_are_parted_where_a_player_would_part_them(cell, size, names):
    assert names_in(cell, size) == tuple(names.split("|"))
