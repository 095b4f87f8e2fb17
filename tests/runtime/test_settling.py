"""What any game can do with `finish_ability`, `expire` and `already_done`."""


def said(game):
    return [line.text for line in game.view(None).log][1:]


def test_each_hook_that_runs_is_followed_by_an_event(yard):
    game = yard("""
        verb dawn
        verb crow
        card "Cock":
          after dawn:
            crow
            require no
          before crow: pass
          after dawn if no: pass
        after finish_ability at any moment as any nested: say "{origin}, {moment}, {nested}"
        verb run by (you: player):
          put "Cock" into you.table
          dawn
          wait
    """)
    assert said(game) == ["Cock, before crow, yes", "Cock, after dawn, no"]


def test_an_effect_expires_only_if_it_waits_for_those_who_are_gone(yard):
    game = yard("""
        verb rest by (you: player = you)
        verb wake (sleeper: player)
        verb run by (you: player):
          until rest by you: modify you.coins by 1
          until rest by players: modify you.coins by 10
          until wake you: modify you.coins by 100
          until rest: modify you.coins by 1000
          expire for you with "wake"
          say "{you.coins}"
          expire for players
          say "{you.coins}"
          wait
    """)
    assert said(game) == ["1110", "1000"]


def test_a_verb_with_nothing_to_do_rules_out_only_an_option_that_ends_there(yard):
    game = yard("""
        verb tidy: already_done
        verb run by (you: player):
          choose one:
            "Only tidy": tidy
            "Tidy and earn":
              tidy
              you.coins += 1
            "Wait": wait
    """)
    assert list(game.decision.options) == ["Tidy and earn", "Wait"]
