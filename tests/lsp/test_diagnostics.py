"""Mistakes as you type, and their quick fixes."""

import json
import sys

import pytest
from lsprotocol import types

from interpreter.project.prelude import PRELUDE_FILE
from tests.lsp.orchard import GAME, HEADER, HELPERS, STEPS


def codes(problems):
    return [problem.code for problem in problems]


def test_a_mistake_in_an_unsaved_file_is_shown_fixed_and_cleared(editor, cards):
    [problem] = editor.type(cards, STEPS + "gian 1 by ‸friend\n")
    assert editor.covered(problem.range) == "gian"
    assert problem.severity == types.DiagnosticSeverity.Error
    assert problem.message == (
        'Orchard has no verb "gian": did you mean "gain"?\n'
        "It is written: gain AMOUNT [by PICKER] [as TIME]"
    )
    [fix] = editor.fixes()
    assert fix.title == "Change gian to gain"
    mended = editor.edited(*fix.edit.changes[cards.as_uri()])
    assert mended == STEPS + "gain 1 by friend\n"
    assert editor.type(cards, mended) == []
    assert not cards.exists()


@pytest.mark.parametrize(
    "wrong",
    [
        'card "Rake":\n  on play: climb "Old Ok"‸\n',
        'card "Rake":\n  on play: gain 1 to you‸\n',
        'card "Rake":\n  on play‸\n    gain 1\n',
        'card "Rake":\n  ‸cots: 1\n',
    ],
)
def test_a_quick_fix_leaves_no_mistake(editor, cards, wrong):
    assert len(editor.type(cards, wrong)) == 1
    [fix] = editor.fixes()
    assert editor.type(cards, editor.edited(*fix.edit.changes[cards.as_uri()])) == []


def test_fixes_are_only_for_the_line_asked_about(editor, cards):
    editor.type(cards, "‸" + STEPS + "gian 1 by friend\n")
    assert not editor.fixes()


def test_they_are_those_of_the_check_command(editor, cards, cardwright):
    text = STEPS + 'gain "two" by frend\n\ntree "Elm":\n  height 3\n'
    cards.write_text(text, encoding="utf-8")
    listed = json.loads(cardwright("check", cards, "--format", "json").out)["diagnostics"]
    shown = [(one.code, one.range.start.line + 1) for one in editor.type(cards, text)]
    assert shown == [(one["code"], one["line"]) for one in listed]
    assert len(shown) == 3


def test_a_games_own_warnings_are_shown(editor, cards):
    [problem] = editor.type(cards, 'card "Rake":\n  cost: 9\n  warn "Too dear" if cost > 5\n')
    assert (problem.message, problem.severity) == ("Too dear", types.DiagnosticSeverity.Warning)


def test_an_edit_to_the_game_reaches_a_packs_other_files(editor, home):
    helpers, game = (home / "extras/helpers.rules").as_uri(), home / "orchard/game.rules"
    assert editor.type(home / "extras/pack.rules", HEADER) == []
    editor.type(game, GAME.replace("gain", "pick"))
    editor.wait_until(lambda: editor.diagnostics.get(helpers))
    assert editor.covered(editor.diagnostics[helpers][0].range, helpers) == "gain"
    editor.close(game)
    editor.wait_until(lambda: not editor.diagnostics[helpers])


def test_tests_count_as_uses_and_are_checked_too(editor, home, cards):
    tests = home / "extras/cards.test.rules"
    tests.write_text('test "Resting":\n  rest\n')
    assert editor.type(cards, "verb rest: gain 1\n") == []
    assert editor.type(cards, "verb rest: gain 2\n") == []
    editor.type(cards, "verb nap: gain 2\n")
    editor.wait_until(lambda: codes(editor.diagnostics.get(tests.as_uri(), [])) == ["unknown-name"])
    assert codes(editor.type(tests, 'test "Resting":\n  nap 2\n')) == ["wrong-arguments"]


def test_a_change_on_disk_is_noticed(editor, home, cards):
    assert editor.type(cards, STEPS + "feast 1 + friend.fruit\n") == []
    helpers = home / "extras/helpers.rules"
    helpers.unlink()
    event = types.FileEvent(helpers.as_uri(), types.FileChangeType.Deleted)
    editor.client.workspace_did_change_watched_files(types.DidChangeWatchedFilesParams([event]))
    editor.wait_until(lambda: codes(editor.diagnostics[cards.as_uri()]) == ["unknown-name"])


def test_a_duplicate_points_at_the_first(editor, home, cards):
    [problem] = editor.type(home / "extras/more.rules", 'card "Basket"\n')
    [first] = problem.related_information
    assert first.location.uri == (home / "extras/helpers.rules").as_uri()
    assert editor.covered(first.location) == '"Basket"'


def test_a_needed_pack_is_found_beside_the_one_that_needs_it(editor, home):
    text = 'pack "Party" for orchard needs "Extras"\n\ncard "Cake":\n  on play: feast 3\n'
    assert editor.type(home / "party.rules", text) == []
    [problem] = editor.type(home / "party.rules", text.replace("Extras", "Sweets"))
    assert problem.code == "missing-pack"
    assert "--pack" not in problem.message


def test_a_buffer_with_no_file_is_offered_a_header(editor):
    [problem] = editor.type("untitled:Untitled-1", "‸# Nothing yet.\n")
    assert problem.code == "no-header"
    fix = next(one for one in editor.fixes() if one.title.endswith("crazy-eights"))
    text = editor.edited(*fix.edit.changes["untitled:Untitled-1"])
    assert editor.type("untitled:Untitled-1", text) == []


def test_a_neighbour_that_is_not_text_is_named_and_hides_nothing(editor, home, cards):
    wrong = home / "extras/old.rules"
    wrong.write_bytes(HELPERS.encode("utf-16"))
    editor.type(cards, STEPS + "‸gain 1 by friend\n")
    editor.wait_until(lambda: codes(editor.diagnostics.get(wrong.as_uri(), [])) == ["encoding"])
    assert "feast" in editor.completions()


def test_a_translation_has_its_syntax_checked(editor, home):
    path = home / "extras/lang/fr.rules"
    assert editor.type(path, 'translation "fr":\n  "Basket": "Panier"\n') == []
    [problem] = editor.type(path, 'translation "fr":\n  "Basket" "Panier"\n')
    assert problem.range.start.line == 1


def test_the_prelude_can_be_opened(editor):
    assert editor.type(PRELUDE_FILE, PRELUDE_FILE.read_text(encoding="utf-8")) == []


def test_a_burst_of_edits_ends_with_the_last_ones_mistakes(editor, cards):
    text = STEPS + "gain 1 by friend\n"
    for length in range(len(text)):
        editor.send(cards, text[:length])
    assert editor.type(cards, text) == []


def test_a_file_past_the_limit_is_refused(editor, cards):
    assert codes(editor.type(cards, "‸" + 'card "A"\n' * 120_000)) == ["too-big"]
    assert not (editor.completions() or editor.outline() or editor.hover())


def test_a_message_cannot_act_on_a_terminal(editor, cards):
    [problem] = editor.type(cards, 'card "Rake":\n  on play: climb "\x1b[2J"\n')
    assert "\x1b" not in problem.message


def test_without_the_extra_the_command_says_what_to_install(cardwright, monkeypatch):
    monkeypatch.setitem(sys.modules, "pygls", None)
    run = cardwright("lsp")
    assert run.status == 2
    assert "pygls>=" in run.err
