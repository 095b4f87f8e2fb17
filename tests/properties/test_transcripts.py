"""Real games, held to what the published rules say each player may see."""

import re
from collections import Counter

import pytest

from interpreter.runtime.compiled.layout import MODEL
from interpreter.runtime.state import visibility
from tests.properties.sampling import played, seeds, some_positions
from tests.shipped import Edition

SHADOW_HUNTERS, VILLAINOUS = Edition("shadow-hunters"), Edition("villainous")
HERMIT_OUTCOMES = (
    r"Nothing happens to {0}\.|{0} (takes [12]|heals 1) damage, and now has \d+\."
    r"|{0} is protected: [12] damage is prevented\.|{0} hands .* to {1}\."
    r"|{0} shows their character to {1} alone\."
)


def named(phrases):
    return {span.text for phrase in phrases for span in phrase.spans if span.role == "thing"}


def leaves(data):
    if isinstance(data, dict | list):
        for part in data.values() if isinstance(data, dict) else data:
            yield from leaves(part)
    else:
        yield data


def names_told(view):
    cells = [cell for panel in view.board for row in panel.rows for cell in row]
    phrases = [line.text for line in view.log] + [line for cell in cells for line in cell.lines]
    return named([*phrases, view.status]) | set(leaves(view.to_dict()))


def held(game, zone, holder):
    """The referee's reading of a zone, or of a field that names a thing."""
    state = game.state
    kinds = state.columns[MODEL][holder].kind.lineage
    fields = state.compiled.layout.stored.items()
    (at,) = (at for at, one in fields if one.name == zone and one.kind in kinds)
    return state.columns[at][holder]


def names(game, things):
    return [game.state.columns[MODEL][one].name for one in things]


def of_kind(rules, kind):
    kinds = ((one, {part.name for part in one.kind.lineage}) for one in rules.program.definitions)
    return {one.name for one, lineage in kinds if kind in lineage}


def check_shadow_hunters(game, tally):
    characters, hermits = of_kind(game.rules, "character"), of_kind(game.rules, "hermit")
    players, table = game.state.players, game.view(None)
    cast = {
        f"Player {at + 1}": names(game, held(game, "role", one))[0]
        for at, one in enumerate(players)
    }
    public = [line.text for line in table.log]
    said = "\n".join(public)
    revealed = {cast[who] for who in re.findall(r"^(Player \d) is revealed", said, re.MULTILINE)}
    passes = re.findall(r"^(Player \d) passes the card to (Player \d)\.\n?(.*)", said, re.MULTILINE)
    for giver, reader, outcome in passes:
        assert re.fullmatch(HERMIT_OUTCOMES.format(reader, giver), outcome) or not outcome
    assert names_told(table) & (characters | hermits) == revealed
    assert not any(span.role == "hidden" for line in public for span in line.spans)
    common = table.to_dict()
    assert set(common["game"]["undealt"]) == {"?"}
    for deck in common["game"]["decks"]:
        assert set(deck.get("cards", ())) <= {"?"}
        is_secret = deck["name"] == "Hermit deck"
        assert all((card == "?") == is_secret for card in deck.get("discards", ()))
    for seat, me in enumerate(cast):
        view = game.view(seat)
        shown = re.findall(rf"^(Player \d) shows their character to {me}", said, re.MULTILINE)
        assert names_told(view) & characters == {cast[me], *revealed, *map(cast.get, shown)}
        # One line for each Hermit card drawn and one for each received, and those alone name any.
        readings = [line.text for line in view.log if named([line.text]) & hermits]
        drawn = said.count(f"{me} draws from the Hermit deck")
        assert len(readings) == drawn + sum(reader == me for _, reader, _ in passes)
        assert names_told(view) & hermits == named(readings) & hermits
        assert [line.text for line in view.log if not line.private] == public
        for own, open_ in zip(view.to_dict()["players"], common["players"], strict=True):
            assert {field for field in own if own[field] != open_[field]} <= {"role", "reading"}
        tally.update(predictions=len(shown))
    tally.update(passes=len(passes), hidden=len(cast) - len(revealed))


def check_villainous(game, tally):
    players, table = game.state.players, game.view(None)
    public = [line.text for line in table.log]
    said = "\n".join(public)
    for seat in (None, *range(game.players)):
        view = game.view(seat)
        told, read = view.to_dict(), named(line.text for line in view.log)
        for line in view.log:
            is_own = re.match(r"You (draw|see) |.* back on top of the deck", line.text)
            assert is_own or line.text in public
        for at, (player, realm) in enumerate(zip(players, told["players"], strict=True)):
            hand = names(game, held(game, "hand", player))
            is_open = "Flora" in leaves(realm["locations"])
            assert len(realm["hand"]) == len(hand)
            if at == seat or is_open:
                assert realm["hand"] == hand
            else:
                # Only a card that was taken into the hand in front of everyone.
                taken = re.findall(
                    f"^{realm['role']} takes (.*) into their hand", said, re.MULTILINE
                )
                assert set(realm["hand"]) <= {"?", *taken} or "Flora" in named(public)
            for zone in ("deck", "fate_deck"):
                pile = held(game, zone, player)
                (shown,) = (
                    one for one in realm["table"] if one_named(one) == names(game, [pile])[0]
                )
                shown = shown if isinstance(shown, dict) else {}
                assert len(shown.get("cards", ())) == len(held(game, "cards", pile))
                assert set(map(one_named, shown.get("cards", ()))) <= {"?", *read}
                assert "?" not in shown.get("discards", ()) and "?" not in shown.get("revealed", ())
                assert unknown_from_the_first_blank(shown.get("cards", ()))
            tally.update(closed_hands=at != seat and "?" in realm["hand"])


def one_named(described):
    return described["name"] if isinstance(described, dict) else described


def unknown_from_the_first_blank(deck):
    """Cards are only ever put back on top, and a shuffle loses them."""
    return "?" not in deck or set(deck[deck.index("?") :]) == {"?"}


def check_games(edition, check, seeds):
    tally = Counter()
    for seed in seeds:
        for game in (*some_positions(edition.rules, seed, 1), played(edition.rules, seed)):
            check(game, tally)
    return tally


def test_shadow_hunters_tells_each_seat_its_own_secrets_and_no_more():
    tally = check_games(SHADOW_HUNTERS, check_shadow_hunters, seeds(SHADOW_HUNTERS, 7))
    assert tally["passes"] and tally["predictions"] and tally["hidden"]


def test_villainous_shows_hands_to_their_owners_and_decks_to_nobody():
    assert check_games(VILLAINOUS, check_villainous, seeds(VILLAINOUS, 1))["closed_hands"]


@pytest.mark.parametrize(
    ("edition", "check"), [(SHADOW_HUNTERS, check_shadow_hunters), (VILLAINOUS, check_villainous)]
)
def test_a_view_with_no_mask_is_caught(monkeypatch, edition, check):
    monkeypatch.setattr(visibility, "hidden_things", lambda *_: [])
    with pytest.raises(AssertionError):
        check_games(edition, check, [0])
