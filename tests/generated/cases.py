"""The laws, by the names that the command line takes."""

from tests.generated import laws, secrecy

LAWS = {
    "secrets": secrecy.a_seat_is_told_no_secret,
    "absent": laws.a_card_in_no_game_changes_no_game,
    "declined": laws.a_declined_play_changes_nothing,
    "impossible": laws.an_impossible_play_changes_nothing,
    "lasting": laws.every_lasting_effect_ends,
    "errors": laws.no_play_error,
}
