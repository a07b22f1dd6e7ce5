"""The many ways of writing one word: hamzas, vowel marks, digits, case and the players' variants."""

import unicodedata

_ALIKE = str.maketrans("ٱىةیکچگ", "ايهيكجك", "ـء")

VARIANTS: dict[str, tuple[str, ...]] = {
    "baloot": ("بلوت", "balot", "balut"),
    "kout": ("كوت", "كوت بو ستة", "كوت بوستة", "kout bo 6"),
    "a": ("لنا", "us"),
    "b": ("لهم", "them"),
    "sun": ("صن", "san", "sunn"),
    "hokum": ("حكم", "hokom", "hukm"),
    "ashkal": ("أشكل",),
    "sira": ("سرا", "سرى"),
    "fifty": ("خمسين", "50"),
    "hundred": ("مية", "مئة", "مائة", "100"),
    "four_hundred": ("أربعمية", "أربعمئة", "أربعمائة", "400"),
    "double": ("دبل",),
    "three": ("ثري",),
    "four": ("فور",),
    "gahwa": ("قهوة",),
    "kaboot": ("كبوت",),
    "khasara": ("خسرانة", "خسارة", "طاح"),
    "passed": ("محد شرى",),
    "kawesh": ("كاوش", "كاشو"),
    "sawa": ("سوا",),
    "ekka": ("إكة",),
    "pass": ("طاف", "taf"),
    "malzoom": ("ملزوم", "malzom", "mulzum"),
    "bab": ("باب", "5"),
    "six": ("ستة", "6"),
    "seven": ("سبعة", "7"),
    "eight": ("ثمانية", "8"),
    "bawn": ("باون", "bawan", "9"),
    "jeker": ("جيكر", "جوكر", "الملون", "jaiker"),
    "meker": ("ميكر", "maker"),
    "s": ("سبيت", "♠"),
    "h": ("هاص", "هاس", "♥"),
    "d": ("ديمن", "♦"),
    "c": ("شيريا", "شريه", "كلفس", "♣"),
}


def plain(text: str) -> str:
    """The text as it is compared: no marks, hamzas or case, Western digits, single spaces."""
    letters = (c for c in unicodedata.normalize("NFKD", text) if unicodedata.category(c) not in ("Mn", "Cf"))
    western = "".join(str(unicodedata.decimal(c)) if c.isdecimal() else c for c in letters)
    return " ".join(western.casefold().translate(_ALIKE).replace("_", " ").split())


def spellings_of(word: str) -> frozenset[str]:
    """Every plain spelling of a code word, its own included."""
    return frozenset(plain(spelling) for spelling in (word, *VARIANTS.get(word.lower(), ())))
