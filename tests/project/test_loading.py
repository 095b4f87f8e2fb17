"""Which files make up a game or pack, in what order, and what is refused."""

import json
import os
from pathlib import Path

import pytest

from interpreter import limits
from interpreter.check.compose import check_bundle, parse_bundle
from interpreter.errors import RulesError, SaveError, UsageError
from interpreter.project.bundle import Bundle
from interpreter.project.discovery import read_bundle, variants_of
from interpreter.project.locate import Location, locate
from interpreter.translation.reading import translation_files

GAME = Path("my-game")


def header(name, *needs):
    needed = " needs " + ", ".join(f'"{one}"' for one in needs) if needs else ""
    return f'pack "{name}" for my-game{needed}\n'


def order(*packs, variants=()):
    found, diagnostics = parse_bundle(read_bundle(GAME, packs, variants))
    assert diagnostics == []
    return [pack.name for pack in found]


def problems(*packs):
    try:
        found = check_bundle(read_bundle(GAME, packs))[1]
    except RulesError as error:
        found = error.diagnostics
    return [(one.code, Path(one.span.source.path).as_posix(), one.span.line) for one in found]


def names(folder):
    return [file.name for file in folder.files]


def test_parts_come_before_variants_and_packs_in_the_order_given(write):
    write("my-game/sets/one/cards.rules", header("Part"))
    write("my-game/variants/quick.rules", header("Quick"))
    write("my-game/variants/unused.rules", header("Unused"))
    packs = write("z.rules", header("Z")), write("a.rules", header("A"))
    assert order(*packs, variants=["quick"]) == ["Cardwright", "my-game", "Part", "Quick", "Z", "A"]


def test_a_needed_pack_is_brought_forward_and_a_needed_variant_is_loaded(write):
    write("my-game/variants/quick.rules", header("Quick"))
    packs = write("a.rules", header("A", "B")), write("b.rules", header("B", "Quick"))
    assert order(*packs)[2:] == ["Quick", "B", "A"]


def test_a_long_chain_of_needs_is_ordered_up_to_the_limit(write):
    for at in range(limits.PACKS):
        write(f"chain/{at:04}.rules", header(at, *([at + 1] if at < limits.PACKS - 1 else [])))
    assert order("chain")[2:] == [str(at) for at in reversed(range(limits.PACKS))]
    assert problems("chain", write("z.rules", header("Z"))) == [("too-many", "z.rules", 1)]


def test_a_pack_given_twice_counts_once(write):
    write("a.rules", header("A"))
    assert order("a.rules", "./a.rules", Path("a.rules").absolute())[2:] == ["A"]


def test_a_pack_sees_the_parts_and_what_it_needs_but_no_other_pack(write):
    write("my-game/part/pack.rules", header("Part") + "verb wave\n")
    write("a.rules", header("A") + "verb bow\n")
    card = 'card "Hello":\n  on play:\n    wave\n    bow\n'
    assert problems("a.rules", write("b.rules", header("B", "A") + card)) == []
    assert [one[1:] for one in problems("a.rules", write("c.rules", header("C") + card))] == [
        ("c.rules", 5)
    ]


def test_one_part_does_not_see_another(write):
    write("my-game/one/pack.rules", header("One") + "verb wave\n")
    write("my-game/two/pack.rules", header("Two"))
    write("my-game/two/deep/cards.rules", 'card "Hello":\n  on play: wave\n')
    assert [one[1:] for one in problems()] == [("my-game/two/deep/cards.rules", 2)]


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        (header("A", "Gone") + 'remove "Its card"', header("B"), ("missing-pack", "a.rules", 1)),
        (header("A", "B"), header("B", "A"), ("circular-packs", "b.rules", 1)),
        (header("A", "A"), header("B"), ("circular-packs", "a.rules", 1)),
        (header("A"), header("A"), ("duplicate-name", "b.rules", 1)),
        (header("A"), header("Cardwright"), ("duplicate-name", "b.rules", 1)),
        (header("A"), header("B") + header("C"), ("misplaced", "b.rules", 2)),
        (header("A"), 'pack "B" for chess\nrook "Tower"', ("wrong-game", "b.rules", 1)),
        (header("A"), 'card "Gold"', ("no-header", "b.rules", 1)),
    ],
)
def test_a_wrong_header_gets_one_message(write, first, second, expected):
    assert problems(write("a.rules", first), write("b.rules", second)) == [expected]


def test_hidden_files_are_skipped_and_odd_names_are_read(write):
    write("my pack/Pack.RULES", header("Mine"))
    write("my pack/más cartas/卡.rules", 'card "Gold"')
    for litter in (
        "._a.rules",
        "a.rules~",
        "#a.rules#",
        "__MACOSX/a.rules",
        ".git/a.rules",
        "a.md",
    ):
        write(f"my pack/{litter}", b"\xff\x00")
    assert names(read_bundle(GAME, ["my pack"]).packs[0]) == ["más cartas/卡.rules", "Pack.RULES"]


def test_tests_are_read_only_on_request_and_translations_are_never_checked(write):
    write("my-game/testing/help.rules", 'card "Practice"')
    write("my-game/lang/fr.rules", "not even rules (")
    assert names(read_bundle(GAME).game) == ["cards.rules", "game.rules", "lang/fr.rules"]
    bundle = read_bundle(GAME, tests=True)
    assert {"cards.test.rules", "testing/help.rules"} < set(names(bundle.game))
    assert [Path(sheet.path) for sheet in translation_files(bundle)] == [GAME / "lang/fr.rules"]
    assert check_bundle(bundle, tests=True)[1] == []


def test_links_cannot_leave_a_pack(write):
    write("private/diary.rules", "dear diary")
    write("pack/pack.rules", header("Mine"))
    os.symlink("../private/diary.rules", "pack/file.rules")
    os.symlink("../private", "pack/folder")
    os.symlink(".", "pack/loop")
    assert problems("pack") == [
        ("outside-pack", "pack/file.rules", 1),
        ("outside-pack", "pack/folder", 1),
    ]


def test_locating_a_pack_follows_no_link_out_of_it(write):
    write("private/diary.rules", 'game "Dear diary"')
    write("pack/pack.rules", header("Mine"))
    os.symlink("../private/diary.rules", "pack/game.rules")
    with pytest.raises(RulesError, match="outside-pack"):
        locate("pack").read()


def test_a_variant_cannot_be_a_link_out_of_its_game(write):
    write("private/diary.rules", "dear diary")
    write("my-game/variants/quick.rules", header("Quick"))
    os.symlink("../../private/diary.rules", "my-game/variants/peek.rules")
    with pytest.raises(RulesError, match="outside-pack"):
        read_bundle(GAME, variants=["peek"])


def test_special_and_misnamed_files_are_refused(write):
    write("pack/pack.rules", header("Mine"))
    write("pack/more.rules.txt", 'card "Gold"')
    os.mkfifo("pack/pipe.rules")
    assert problems("pack") == [
        ("wrong-file-name", "pack/more.rules.txt", 1),
        ("unreadable-file", "pack/pipe.rules", 1),
    ]


def test_size_limits(write, monkeypatch):
    text = header("Mine").ljust(limits.FILE_BYTES, "#")
    assert read_bundle(GAME, [write("full.rules", text)]).packs
    assert problems(write("over.rules", text + "#")) == [("too-big", "over.rules", 1)]
    monkeypatch.setattr(limits, "PACK_BYTES", 10_000)
    for name in "abc":
        write(f"big/{name}.rules", "#" * 4_000)
    assert problems("big") == [("too-big", "big/c.rules", 1)]


def test_unsaved_buffers_replace_and_add_files(write):
    write("pack/pack.rules", "broken (")
    overlay = {
        Path("pack/pack.rules").absolute(): header("Mine"),
        Path("pack/new.rules"): 'card "X"',
    }
    bundle = locate("pack/new.rules", overlay=overlay).read(overlay)
    assert names(bundle.packs[0]) == ["new.rules", "pack.rules"]
    assert check_bundle(bundle, tests=True)[1] == []


@pytest.mark.parametrize(
    ("path", "packs", "variants"),
    [
        ("my-game", [], []),
        ("my-game/cards.test.rules", [], []),
        ("my-game/part/pack.rules", [], []),
        ("my-game/variants/quick.rules", [], ["quick"]),
        ("my-game/variants/quick.test.rules", [], ["quick"]),
        ("my-game/templates/pack/pack.rules", ["my-game/templates/pack"], []),
        ("pack", ["pack"], []),
        ("pack/pack.rules", ["pack"], []),
        ("pack/deep/cards.rules", ["pack"], []),
        ("one.rules", ["one.rules"], []),
        ("one.test.rules", ["one.rules"], []),
    ],
)
def test_locate(write, path, packs, variants):
    for name in ("my-game/part/pack", "my-game/variants/quick", "pack/pack", "one", "two"):
        write(f"{name}.rules", header(name))
    for name in ("my-game/variants/quick.test", "pack/deep/cards", "one.test"):
        write(f"{name}.rules", "")
    assert locate(path) == Location(GAME, tuple(map(Path, packs)), tuple(variants))
    assert list(variants_of(GAME)) == ["quick"]


def test_unknown_names_get_the_choices(write):
    write("my-game/variants/quick.rules", header("Quick"))
    with pytest.raises(UsageError, match='Did you mean "quick"'):
        read_bundle(GAME, variants=["quik"])
    with pytest.raises(UsageError, match="no variant"):
        read_bundle(GAME, variants=["../variants/quick"])
    with pytest.raises(UsageError, match=r"my-game --pack a\.rules"):
        read_bundle(write("a.rules", header("A")))


def test_a_bundle_survives_json_without_its_paths(write, tmp_path):
    bundle = read_bundle(GAME.absolute(), [write("a.rules", header("A")).absolute()])
    text = json.dumps(bundle.to_dict(), sort_keys=True)
    again = Bundle.from_dict(json.loads(text))
    assert tmp_path.name not in text
    assert [one.files for one in again.folders] == [one.files for one in bundle.folders]
    assert len({again, Bundle.from_dict(again.to_dict())}) == 1
    assert check_bundle(again)[1] == []


@pytest.mark.parametrize(
    "files",
    [[], {}, {"a.rules": 3}, {"/a.rules": ""}, {"../a.rules": ""}, {"a": "#" * 1_000_001}],
    ids=["list", "empty", "number", "absolute", "upwards", "large"],
)
def test_a_damaged_bundle_is_refused(files):
    with pytest.raises(SaveError, match="damaged"):
        Bundle.from_dict({"game": {"name": "a", "files": files}, "variants": [], "packs": []})
