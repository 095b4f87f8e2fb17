"""Translation files: what they do in play, and what `check` says about them."""

import shutil
from pathlib import Path

import pytest

from interpreter import load
from repl.table.language import language_named

LANG = "party/lang/fr.rules"
EATEN = "Tarte de la reine et 2 pains pour Player 1."


def test_a_whole_translation_is_clean_and_is_played(party):
    assert party.problems() == []
    assert EATEN in party.watch().out


SAVED = {
    "byte-order mark": lambda text: "\ufeff" + text,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "tabs": lambda text: text.replace("\n  ", "\n\t"),
    "wide indent": lambda text: text.replace("\n  ", "\n\u3000"),
    "wide colons": lambda text: text.replace('": ', '"：').replace('":\n', '"：\n'),
    "wide braces": lambda text: text.replace("{treat}", "｛treat｝"),
    "wide brackets": lambda text: text.replace("(players)", "（players）").replace("t?", "t？"),
    "curly apostrophe": lambda text: text.replace("'", "’"),
    "curly quotes": lambda text: text.replace('"Hatter": "Chapelier"', "“Hatter”: “Chapelier”"),
    "curly quotes in a blank": lambda text: text.replace('"" else "s"', "“” else “s”"),
    "corner quotes": lambda text: text.replace('"Tarte de la reine"', "「Tarte de la reine」"),
    "spaces in a blank": lambda text: text.replace("pour {active}", "pour { active }"),
    "numbered blanks": lambda text: text.replace("{treat} et {count(players)}", "{2} et {3}"),
    "the code in capitals": lambda text: text.replace('"fr"', '"FR"'),
    "no last line end": str.rstrip,
}


@pytest.mark.parametrize("way", SAVED)
def test_a_file_reads_the_same_however_it_was_saved(party, way):
    clean = party.watch().out
    assert SAVED[way](party.french) != party.french
    party.translate(SAVED[way](party.french))
    assert party.problems() == []
    assert party.watch().out == clean


@pytest.mark.parametrize(
    ("old", "new", "found"),
    [
        ("mange {active}", "mange {actif}", ("unknown-blank", LANG, 8)),
        ("mange {active}", "mange {2}", ("unknown-blank", LANG, 8)),
        ("mange {active}", "mange-t-on", ("lost-blank", LANG, 8)),
        ("mange {active}", "mange {active", ("unclosed-brace", LANG, 8)),
        ('"Sucré."', '"Sucré.', ("unclosed-quote", LANG, 7)),
        ('"Sweet.": ', '"Sweet." ', ("missing-colon", LANG, 7)),
        ('"Sweet."', '"Sweet!"', ("stale-translation", LANG, 7)),
        ('"Sucré."', '""', ("untranslated", LANG, 1)),
        ('"s": "s"', '"cake": "tarte"', ("translated-twice", LANG, 10)),
        ('"fr"', '"French words"', ("bad-language", LANG, 1)),
        ('  "s": "s"', 'cake "Bun"', ("misplaced", LANG, 10)),
    ],
)
def test_a_mistake_is_reported_with_its_line(party, old, new, found):
    party.edit(old, new)
    assert found in party.problems()
    assert found in party.problems(LANG)


@pytest.mark.parametrize("slip", ['{actif}."', '{active."', "{active}.", '{active}." oups'])
def test_a_line_with_a_mistake_is_left_out_and_the_rest_is_played(party, slip):
    party.edit('pour {active}."', f"pour {slip}")
    run = party.watch()
    assert "Player 1 eats Tarte de la reine and 2 buns." in run.out
    assert "fr.rules:9" in run.err and run.status == 0
    assert party.run("play", "party", "--humans", "0").err == ""


def test_a_stale_line_is_shown_what_it_may_have_become(party):
    party.edit("Sweet.", "So sweet.", "party/game.rules")
    assert '  "So sweet."\n' in party.run("check", "party").out


def test_gaps_are_one_warning_until_they_are_asked_for(party):
    party.translate('translation "fr":\n  "cake": "gâteau"\n')
    assert party.problems() == [("untranslated", LANG, 1)]
    assert [line for _, _, line in party.problems("party", "--lang", "fr")] == [
        1,
        4,
        6,
        7,
        8,
        15,
        16,
    ]


def test_an_untranslated_pack_is_mentioned_only_when_the_language_is_asked_for(party):
    party.write("extras/pack.rules", party.pack)
    run = party.run("check", "extras")
    assert (run.out, run.err) == ("No mistakes found.\n", "")
    assert len(party.problems("extras", "--lang", "fr")) == 3
    cards = party.run("cards", "party", "--pack", "extras", "--lang", "fr").out
    assert "Scone (gâteau)\n  Dry." in cards


@pytest.mark.parametrize("name", ["extras/pack.rules", "extras/lang/fr.rules"])
def test_a_pack_adds_to_its_game_and_wins_over_it(party, name):
    added = 'translation "fr":\n  "Extras": "Plus"\n  "Scone": "Pain"\n  "Dry.": "Sec."\n'
    party.write("extras/pack.rules", party.pack)
    party.write(name, party.pack * name.endswith("pack.rules") + added + '  "Sweet.": "Doux."\n')
    assert party.problems("extras") == []
    cards = party.run("cards", "party", "--pack", "extras", "--lang", "fr").out
    assert "Pain (gâteau)\n  Sec." in cards and "Doux." in cards


def test_one_part_of_a_game_never_counts_on_another(party):
    for part in ("one", "two"):
        party.write(f"party/{part}/pack.rules", party.pack.replace("Extras", f"Part {part}"))
        lines = f'translation "fr":\n  "Part {part}": "{part}"\n  "Scone": "Pain"\n'
        party.write(f"party/{part}/lang/fr.rules", lines + '  "Dry.": "Sec."\n' * (part == "one"))
    assert party.problems() == [("untranslated", "party/two/lang/fr.rules", 1)]


def test_a_save_carries_its_translations(party):
    party.watch("--save", "kept.json")
    shutil.rmtree("party")
    assert EATEN in party.run("replay", "kept.json", "--all").out
    assert "eats Queen's Tart" in party.run("replay", "kept.json", "--all", "--lang", "en").out


def test_a_game_written_in_another_language_can_be_given_english(party):
    party.write("party/lang/en.rules", 'translation "en":\n  "Sweet.": "Sugary."\n')
    assert "Sugary." in party.run("cards", "party").out


def test_a_translation_stays_text(party):
    party.edit("Sucré.", "=1+1 <b>\x1b[2J")
    assert "\x1b" not in party.run("cards", "party", "--lang", "fr").out
    assert ",'=1+1" in party.run("cards", "party", "--lang", "fr", "--format", "csv").out
    assert "&lt;b&gt;" in party.run("cards", "party", "--lang", "fr", "--format", "html").out


@pytest.mark.parametrize("typed", ["zh-TW", "ZH-tw", "zh_TW.UTF-8", "zh", " zh-TW "])
def test_a_code_is_taken_as_people_type_it(typed):
    assert language_named(typed, None).code == "zh-TW"


@pytest.mark.parametrize("typed", ["zh-CN", "de", "", "../fr"])
def test_an_unknown_language_lists_the_known_ones(party, typed):
    run = party.watch("--lang", typed)
    assert run.status == 2 and "en, zh-TW, fr" in run.err


def test_the_cast_can_be_named_in_any_language(party):
    game = load(Path("party")).new_game(cast=["chapelier", "Hatter"])
    assert game.setup.cast == ("Hatter", "Hatter")
