import pytest


@pytest.fixture(scope="session")
def topics():
    return {
        "vreme": [
            "Mâine va ploua în vestul țării.",
            "Vântul va sufla tare la munte.",
            "Cerul va fi senin, iar temperaturile vor crește.",
            "La noapte va ninge și va fi ger.",
            "Dimineața va fi ceață, apoi va ploua.",
            "Temperaturile vor scădea, iar cerul va fi noros.",
        ],
        "rețete": [
            "Amestecați făina cu ouăle.",
            "Tăiați ceapa și căliți-o în ulei.",
            "Adăugați sare și piper după gust.",
            "Coaceți aluatul o jumătate de oră.",
            "Fierbeți laptele cu zahăr și adăugați făina.",
            "Amestecați untul cu zahăr și puțină sare.",
        ],
    }
