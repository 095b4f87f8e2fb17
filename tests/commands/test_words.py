import json


def test_a_word_has_its_phrase_its_comment_and_a_card_that_uses_it(write, cardwright):
    run = cardwright("words", "my-game", "--all")
    assert (
        "  earn AMOUNT [for PLAYER]\n      Gain coins.\n      Pickpocket:  earn haul\n" in run.out
    )
    assert "PLAYER.hand: zone of card" in run.out
    assert run.out.index("== my-game ==") < run.out.index("== Every game ==")


def test_one_word_with_a_pack_that_has_a_mistake(write, cardwright):
    write("a.rules", 'pack "A" for my-game\ncard "Gold":\n  on play:\n    earn 3\n    eran 1\n')
    run = cardwright("words", "my-game", "--pack", "a.rules", "EARN", "--format", "json")
    (word,) = json.loads(run.out)
    assert [example["thing"] for example in word["examples"]] == ["Gold", "Pickpocket"]


def test_a_search_looks_in_the_comments_too(write, cardwright):
    run = cardwright("words", "my-game", "top card", "--format", "json")
    assert [word["name"] for word in json.loads(run.out)] == ["draw"]


def test_an_unknown_word(write, cardwright):
    run = cardwright("words", "my-game", "shufle")
    assert run.status == 2
    assert 'Did you mean "shuffle"?' in run.err


def test_the_first_page_is_short_and_has_what_cards_use(cardwright):
    page = cardwright("words", "shadow-hunters").out
    assert len(page.splitlines()) <= 55
    assert "heal AMOUNT from PATIENT" in page
    assert "on play:" in page
    assert "board_cell" not in page


def test_one_sort_of_word(write, cardwright):
    run = cardwright("words", "my-game", "Verbs", "--format", "json")
    assert {word["sort"] for word in json.loads(run.out)} == {"verb"}


def test_a_kind_comes_with_its_fields(cardwright):
    assert "cards use: faction, hp," in cardwright("words", "shadow-hunters", "character").out


def test_a_word_of_the_language_is_not_taken_for_a_slip(cardwright):
    assert "belongs to the language" in cardwright("words", "crazy-eights", "dealt").err


def test_a_verbs_python_is_shown_beside_its_rule_lines(cardwright):
    lines = cardwright("words", "shadow-hunters", "deal", "--python").out.splitlines()
    at = next(at for at, line in enumerate(lines) if "# " in line and "victim.damage +=" in line)
    assert any("writable(DAMAGE)" in line for line in lines[at : at + 15])
    assert 'Did you mean "deal"' in cardwright("words", "shadow-hunters", "dael", "--python").err
