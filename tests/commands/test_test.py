PACK = """pack "Mine" for my-game
card "Gold":
  on play: earn 3
card "Lead":
  on play: earn 1
"""
TEST = """test "Gold pays":
  players: 2
  given: put "Gold" into p1.hand
  play "Gold"
  expect p1.coins == 3
"""


def test_a_pack_runs_only_its_own_tests(write, cardwright):
    assert cardwright("test", write("a.rules", PACK + TEST)) == (0, "1 passed, 0 failed.\n", "")


def test_a_single_file_brings_the_tests_beside_it(write, cardwright):
    write("a.test.rules", TEST)
    assert cardwright("test", write("a.rules", PACK)).out == "1 passed, 0 failed.\n"


def test_a_game_runs_its_variants_tests_and_a_file_only_its_own(write, cardwright):
    write("my-game/variants/gold.rules", PACK)
    write("my-game/variants/gold.test.rules", TEST)
    assert cardwright("test", "my-game").out == "3 passed, 0 failed.\n"
    assert cardwright("test", "my-game/cards.rules").out == "2 passed, 0 failed.\n"
    assert cardwright("test", "my-game/variants").out == "1 passed, 0 failed.\n"


def test_a_games_tests_can_be_run_under_a_pack(write, cardwright):
    write("a.rules", PACK + 'change "Silver":\n  worth: 1\n' + TEST)
    run = cardwright("test", "my-game", "--pack", "a.rules")
    assert run.status == 1
    assert "FAILED  The tenth coin wins" in run.out
    assert run.out.endswith("2 passed, 1 failed.\n")


def test_a_failure_shows_the_values_and_the_events(write, cardwright):
    run = cardwright("test", write("a.rules", PACK.replace("3", "7") + TEST))
    report, events = run.out.split("What led there:")
    assert run.status == 1
    assert "a.rules:10" in report
    assert "7" in report
    assert "earn 7" in events


def test_mistakes_come_first(write, cardwright):
    run = cardwright("test", write("a.rules", PACK.replace("earn 1", "eran 1") + TEST))
    assert run.status == 1
    assert 'did you mean "earn"?' in run.out
    assert "passed" not in run.out


def test_a_title_filter(write, cardwright):
    run = cardwright("test", "my-game", "-v", "-k", "TENTH")
    assert run.out == "passed  The tenth coin wins\n1 passed, 0 failed.\n"
    assert cardwright("test", "my-game", "-k", "eleventh").status == 2


def test_coverage_counts_what_only_the_board_fires(write, cardwright):
    pack = """pack "Mine" for villainous
each player:
  modify this.realm.notes by ["dusty"]
test "Cards are dusty":
  players: "Jafar", "Rival"
  given: place "Iago" at "Oasis"
  expect "dusty" in board(p1)
"""
    result = cardwright("test", write("a.rules", pack), "--coverage")
    assert result.out == "Abilities fired: 1 of 1.\n1 passed, 0 failed.\n"


def test_coverage_lists_only_the_packs_unfired_abilities(write, cardwright):
    assert cardwright("test", write("a.rules", PACK + TEST), "--coverage").out == (
        "No test fired these:\n"
        "  a.rules:5  Lead:  on play: earn 1\n"
        "Abilities fired: 1 of 2.\n"
        "1 passed, 0 failed.\n"
    )
