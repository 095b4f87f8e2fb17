"""`cardwright translate` writes what is missing, where it belongs, and harms nothing."""

from pathlib import Path

import pytest


def fill_in(path):
    """Translates each text as itself."""
    lines = path.read_text(encoding="utf-8-sig").splitlines()
    filled = [
        f"{line[:-2]}{line[:-4].strip()}" if line.endswith(': ""') else line for line in lines
    ]
    path.write_text("\n".join(filled) + "\n", encoding="utf-8")


def test_a_new_language_gets_every_line_of_the_game_and_the_interface(party):
    party.edit("Sweet.", r"A \"sweet\" \{tart\},\n50\\50 “off”.", "party/game.rules")
    party.translate('translation "fr":\n  "cake": "gâteau"\n')
    assert party.run("translate", "party", "--lang", "DE").status == 0
    made = Path("party/lang/de.rules")
    assert '  "Game over": ""\n' in made.read_text(encoding="utf-8")
    assert ("untranslated", "party/lang/de.rules", 1) in party.problems()
    fill_in(made)
    assert party.problems() == [("untranslated", "party/lang/fr.rules", 1)]
    assert party.run("translate", "party", "--lang", "de").out == "Nothing is missing in de.\n"


def test_it_only_appends_and_never_twice(party):
    party.write("extras/pack.rules", party.pack)
    before = '\ufeff# Mine\r\ntranslation "fr":\r\n\t"Scone": "Pain"'
    path = party.write("extras/lang/fr.rules", before)
    for _ in range(2):
        assert "2 lines to fill in" in party.run("translate", "extras", "--lang", "fr").out
    added = '\n\ntranslation "fr":\n  # pack.rules\n  "Extras": ""\n  "Dry.": ""\n'
    assert path.read_bytes().decode() == before + added.replace("\n", "\r\n")
    fill_in(path)
    assert party.problems("extras") == []


@pytest.mark.parametrize(
    ("written", "named", "home"),
    [
        ("extras/pack.rules", "extras", "extras/lang/fr.rules"),
        ("extras/cards.rules", "extras", "extras/lang/fr.rules"),
        ("extras.rules", "extras.rules", "extras.rules"),
        ("party/variants/rich.rules", "party/variants/rich.rules", "party/variants/rich.rules"),
        ("party/extras/pack.rules", "party/extras", "party/extras/lang/fr.rules"),
        ("party/extras.rules", "party/extras.rules", "party/extras.rules"),
    ],
)
def test_the_lines_go_with_the_pack_that_says_them(party, written, named, home):
    party.write(written, party.pack)
    party.run("translate", named, "--lang", "fr")
    assert Path(home).read_text(encoding="utf-8").endswith('  "Dry.": ""\n')
    assert Path("party/lang/fr.rules").read_text(encoding="utf-8") == party.french
    fill_in(Path(home))
    assert party.problems(named, "--lang", "fr") == []


def test_a_pack_can_translate_a_whole_game(party):
    party.write("deutsch/pack.rules", 'pack "Deutsch" for party\n')
    party.run("translate", "deutsch", "--lang", "de", "--all", "--optional")
    party.edit('"take turns": ""', '"take turns": "spielen"', "deutsch/lang/de.rules")
    party.edit('"Sweet.": ""', '"Sweet.": "Süß."', "deutsch/lang/de.rules")
    assert "Süß." in party.run("cards", "party", "--pack", "deutsch", "--lang", "de").out
    fill_in(Path("deutsch/lang/de.rules"))
    assert party.problems("deutsch") == []


def test_a_file_with_a_mistake_is_left_alone(party):
    party.edit('"Sucré."', '"Sucré.')
    before = Path("party/lang/fr.rules").read_bytes()
    run = party.run("translate", "party", "--lang", "fr")
    assert run.status == 1 and "fr.rules:7" in run.err
    assert Path("party/lang/fr.rules").read_bytes() == before


def test_a_code_cannot_name_a_path(party):
    run = party.run("translate", "party", "--lang", "../../x")
    assert run.status == 2 and "is not the code of a language" in run.err
