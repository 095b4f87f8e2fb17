"""One person's side of the table. Nothing here waits: a loop reads lines and hands them in."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import Final

from interpreter import CardwrightError, Option, PlayError, UsageError, View
from interpreter.referee import Table, Update
from interpreter.referee.auto_answers import is_only_rival
from interpreter.syntax.excerpt import shortened
from repl.table.catalogue import catalogue, text_for
from repl.table.console.base import LONGEST_LINE, Console
from repl.table.input import matching, registry
from repl.table.input.numbering import numbers_for
from repl.table.input.registry import Power
from repl.table.input.shortcuts import two_steps, what_blocks
from repl.table.language import Language
from repl.table.render import text
from repl.table.render.text import Line
from repl.table.screen import Screen
from repl.table.tracing import tell_skipped_steps

_MOST_LISTED: Final = 8


class Seat:
    """`number` is None for an onlooker. Call `present`, then `handle` a line, and so on.

    `has_left` is set by `quit`, and `saw_failure` once a rule has failed under an answer.
    """

    def __init__(
        self,
        table: Table,
        number: int | None,
        console: Console,
        language: Language,
        powers: Iterable[Power] = ("play",),
    ) -> None:
        self.table, self.number, self.console = table, number, console
        self.language, self.t, self.say = language, language.t, console.say
        self.powers: set[Power] = set(powers)
        self._voice = language.voice()
        self.screen = Screen(console, language, self)
        self.has_left = self.saw_failure = self.is_mid_play = False
        self.confirming: Callable[[], None] | None = None
        self.own_turns: list[int] = []
        self._cursor: str | None = None
        self._rules = table.game.rules
        self._presented: str | None = None  # the question's id
        self._board_turn: int | None = None
        self._typed_ahead: list[str] = []
        self._ahead_from: Update | None = None
        self._explained: set[tuple[str | None, str]] = set()
        self._warned_of_saves = False

    @property
    def update(self) -> Update:
        """All that this seat may be told. Lines that undo has replaced become unread."""
        update = self.table.updates(self.number, self._cursor, self._voice)
        # Edited rules can reword the whole log, and `reload` says where it first differs.
        is_reloaded = self._rules is not self.table.game.rules
        kept = update.view.log_length if is_reloaded else update.start
        self.screen.read = min(self.screen.read, kept)
        self._cursor, self._rules = update.cursor, self.table.game.rules
        return update

    @property
    def view(self) -> View:
        return self.update.view

    @property
    def options(self) -> tuple[Option, ...]:
        """Empty unless this seat has something to choose."""
        question = self.update.question if "play" in self.powers else None
        return question.options if question and not question.is_stop else ()

    @property
    def numbers(self) -> list[int]:
        """What each of `options` is listed as. A script can count on 1, 2, 3."""
        if not self.console.is_screen:
            return list(range(1, len(self.options) + 1))
        return numbers_for(self.options, self.view)

    def numbered(self, number: int) -> int:
        """The index of the option that is listed under a number."""
        numbers = self.numbers
        if number in numbers:
            return numbers.index(number)
        if numbers == list(range(1, len(numbers) + 1)):
            first, last = 1, len(numbers)
            raise UsageError(
                self.t("Choose a number from {first} to {last}.", first=first, last=last)
            )
        listed = self.t(", ").join(map(str, numbers))
        raise UsageError(self.t("Choose one of these numbers: {numbers}.", numbers=listed))

    @property
    def quiet_options(self) -> tuple[Option, ...]:
        return self.update.offers

    @property
    def question_id(self) -> str:
        """Empty if this seat is not being asked."""
        question = self.update.question
        return question.id if question else ""

    def skip_old_news(self) -> None:
        """For someone who joins a game in progress: leave only the last round unread."""
        view = self.view
        self.screen.read = sum(line.turn < view.turn - view.players for line in view.log)

    def redraw(self) -> None:
        """Have the next `present` show the board and the question, as after a cleared screen."""
        self._presented = self._board_turn = None

    def present(self) -> bool:
        """Show what is new, and the question. Gives False if an answer typed ahead took it."""
        if self._typed_ahead and self._answer_ahead():
            return False
        view, screen = self.view, self.screen
        if self._presented == self.question_id:
            return True
        self._presented = self.question_id
        self.own_turns = [turn for turn in self.own_turns if turn <= view.turn]
        is_own_turn = view.active == self.number
        if is_own_turn and view.turn not in self.own_turns:
            self.own_turns.append(view.turn)
        if self._board_turn is None or (is_own_turn and self._board_turn != view.turn):
            self._board_turn = view.turn
            self.console.write([[]])
            self._draw(screen.board)
            has_news = screen.news(view, self.t("Since you last looked"))
        else:
            if is_own_turn and view.log_length > screen.read:
                self._draw(screen.board_changes)
            has_news = screen.news(view)
        self.is_mid_play = not has_news and is_own_turn
        self._warn_of_saves()
        self._draw(self.show_tips)
        self.ask_again()
        return True

    def _draw(self, draw: Callable[[View], None]) -> None:
        """A mistake in how a game draws its board does not end the game."""
        if self.console.is_full_screen:
            return
        try:
            draw(self.view)
        except PlayError as error:
            self.saw_failure = True
            self.say(self.failure(error), "bad")

    def _warn_of_saves(self) -> None:
        error = self.table.save_error if "local" in self.powers else None
        if error and not self._warned_of_saves:
            advice = self.t("The game is not being saved. Use: save FILE")
            self.say(f"{error} {advice}", "warning")
        self._warned_of_saves = error is not None

    def show_tips(self, view: View) -> None:
        if question := self.update.question:
            self.screen.tips(view, question.tips)

    def ask_again(self) -> None:
        if self.console.is_full_screen:
            return
        question, options = self.update.question, self.options
        if question is not None and options:
            labels = list(map(self._label, options))
            self.screen.question(self.view, question.prompt, labels, self.numbers)
        if options and (quiet := self.quiet_options):
            names = self.t(", ").join(matching.title_of(one) + self.warning(one) for one in quiet)
            self.say("  " + self.t("At any time, by name: {offers}", offers=names), "faint", 4)

    def warning(self, option: Option) -> str:
        """What to put after an option that would reveal this seat's role, and does not say so."""
        if option.key not in self.update.revealing or "reveal" in option.key.casefold():
            return ""
        return f" {self.t('(reveals you)')}"

    def _label(self, option: Option) -> Line:
        label, note = text.styled(option, players=self.view.names), self._note(option)
        warning = text.styled(self.warning(option), "warning")
        return [*label, *warning, *text.styled(note and f" · {note}", "faint")]

    def _note(self, option: Option) -> str:
        """A card's text goes beside it the first time that it is an option."""
        written = self.text_of(option)
        if not written or (option.about, written) in self._explained:
            return ""
        self._explained.add((option.about, written))
        return "" if written in option else written

    def text_of(self, option: Option) -> str:
        with suppress(PlayError):
            cards = catalogue(self.table.game.rules, self.language).get(option.about or "", [])
            if len({card.text for card in cards}) == 1:
                return text_for(cards[0], option, self.table.game.rules)
        return ""

    def show_ending(self) -> None:
        self.console.write([[]])
        self._draw(self.screen.board)
        self.screen.news(self.view, self.t("Since you last looked"))
        self.screen.ending(self.update)

    def confirm(self, question: str, then: Callable[[], None]) -> None:
        """Do something if the next line is a yes."""
        self.say(question, "warning")
        self.confirming = then

    def handle(self, line: str) -> None:
        """Act on a typed line. One that makes no sense gets a message, and changes nothing."""
        try:
            self._handle(line.strip())
        except PlayError as error:
            self.saw_failure, self._typed_ahead = True, []
            self.say(self.failure(error), "bad")
            self.say(self.t("The game is as it was."))
            self.ask_again()
        except CardwrightError as error:
            self._typed_ahead = []
            self.say(str(error), "warning")

    def failure(self, error: PlayError) -> str:
        return str(error) if "sandbox" in self.powers else error.for_seat(self.number)

    def _handle(self, line: str) -> None:
        then, self.confirming = self.confirming, None
        if then is not None:
            if matching.folded(line) in ("y", "yes", matching.folded(self.t("yes"))):
                return then()
            return self.say(self.t("Left as it was."))
        if len(line) > LONGEST_LINE:
            raise UsageError(self.t("That line is too long."))
        if "sandbox" in self.powers:
            tell_skipped_steps(self.table.game, self.screen)
        options = self.options
        if not line:
            if "replay" in self.powers:
                return self._handle("next")
            return self.choose(0) if len(options) == 1 else self.ask_again()
        if options and (number := matching.number_in(line)) is not None:
            return self.choose(self.numbered(number))
        names = [matching.names_of(option, self.language) for option in options]
        found = registry.find_in(self.language, line, self.powers)
        is_named = bool(matching.best(line, names, exactly=True))
        # A bare command always wins, or no game with a card of that name could be left.
        if found and not (is_named and found[1]):
            return found[0].run(self, found[1])
        if is_named or not any(take(self, line) for take in registry.fallbacks(self.powers)):
            self._choose_by_name(line, options)

    def choose(self, index: int) -> None:
        question = self.update.question
        assert self.number is not None and question is not None
        self.table.answer(self.number, question.id, question.options[index].key)

    def _choose_by_name(self, line: str, options: tuple[Option, ...]) -> None:
        quiet = self.quiet_options
        both = (*quiet, *options)
        found = matching.options_meant(line, both, self.language)
        if matching.folded(line) in ("y", "yes", matching.folded(self.t("yes"))):
            found = [at for at in found if at >= len(quiet)]
        if options and matching.is_list(line, both, self.language):
            self._type_ahead(line, options)
        elif len(found) == 1 and found[0] >= len(quiet):
            self.choose(found[0] - len(quiet))
        elif len(found) == 1:
            self._take_quiet(quiet[found[0]])
        elif found:
            self.say(self.t("That could mean:"), "warning")
            for at in found[:_MOST_LISTED]:
                number = f"{self.numbers[at - len(quiet)]}. " if at >= len(quiet) else ""
                self.screen.paragraphs([[("key", f"  {number}"), *text.styled(both[at])]], 5)
        else:
            self._take_shortcut(line, options, both)

    def _take_shortcut(self, line: str, options: Sequence[Option], known: Iterable[Option]) -> None:
        pairs = two_steps(line, self.update, options, self.language)
        if not pairs:
            raise UsageError(why) if (why := self._blocked(line)) else self._puzzled(line, known)
        # A card's name alone must not discard it just because it cannot be played.
        is_bare = matching.best(line, [matching.names_of(pairs[0][1], self.language)])
        if len(pairs) == 1 and is_bare and (why := self._blocked(line)):
            play = ", ".join(map(matching.title_of, pairs[0]))
            raise UsageError(f"{why}\n{self.t('You could type: {play}', play=play)}")
        if len(pairs) == 1:
            return self._answer_in_turn(pairs[0])
        self.say(self.t("That could mean:"), "warning")
        for pair in pairs[:_MOST_LISTED]:
            self.say("  " + ", ".join(map(matching.title_of, pair)))

    def _blocked(self, line: str) -> str:
        if self.number is None or not self.options:
            return ""
        return what_blocks(line, self.table.game_seen_by(self.number), self.number, self.view.voice)

    def _puzzled(self, line: str, options: Iterable[Option]) -> UsageError:
        commands = [one.name for one in registry.commands(self.powers)]
        near = matching.nearest(line, [*map(matching.title_of, options), *commands])
        if not near and any(matching.loosely(line, [one.title]) for one in self.view.board):
            near = f"board {shortened(line, 40)}"
        message = self.t('"{typed}" is not an option or a command.', typed=shortened(line, 40))
        advice = self.t('Did you mean "{name}"?', name=near) if near else ""
        return UsageError(f"{message} {advice or self.t('Type a number, or help.')}")

    def _take_quiet(self, option: Option) -> None:
        assert self.number is not None
        if not self.table.take_offer(self.number, self.question_id or None, option.key):
            name = matching.title_of(option)
            self.say(self.t("Queued for your next chance: {offer}", offer=name), "good")

    def _type_ahead(self, line: str, options: tuple[Option, ...]) -> None:
        """Several answers on a line. Numbers are those of the list on the screen."""
        parts = line.split() if re.fullmatch(r"[\d\s]+", line) else matching.SEPARATOR.split(line)
        answers: list[str] = []
        for part in filter(None, map(str.strip, parts)):
            number = matching.number_in(part)
            answers.append(part if number is None else options[self.numbered(number)])
        if not answers:
            raise self._puzzled(line, options)
        self._answer_in_turn(answers)

    def _answer_in_turn(self, answers: Iterable[str]) -> None:
        self._typed_ahead, self._ahead_from = list(answers), self.update
        self._answer_ahead()

    def _answer_ahead(self) -> bool:
        """They stop at anything that the typist could not have known."""
        typed, ahead, update = self._typed_ahead[0], self._typed_ahead[1:], self.update
        assert self._ahead_from is not None
        self._typed_ahead = []
        if (
            isinstance(typed, Option)
            and is_only_rival(typed.key, self.view.players)
            and not self._steps(typed)
        ):
            self._typed_ahead = ahead  # the table has answered that question itself
            return bool(ahead) and self._answer_ahead()
        is_first = update.question is self._ahead_from.question
        steps = [] if update.reveals_since(self._ahead_from) else self._steps(typed)
        is_surprise = bool(steps) and not is_first and bool(self.warning(steps[0]))
        if steps and not is_surprise:
            answered = self.question_id
            if steps[0].key in [option.key for option in self.options]:
                self.handle(str(self.numbers[self.options.index(steps[0])]))
            else:
                self._take_quiet(steps[0])
            is_queued = steps[0].key in self.update.queued
            self._typed_ahead = (
                [*steps[1:], *ahead] if is_queued or self.question_id != answered else []
            )
            return True
        self.say(self.t('Stopped before "{typed}".', typed=shortened(typed, 40)), "warning")
        if not (steps or isinstance(typed, Option)) and (reason := self._blocked(typed)):
            self.say(reason, "warning")
        return False

    def _steps(self, typed: str) -> list[Option]:
        """The one option that an answer typed ahead means, or the two of a shortcut."""
        options = self.options
        if isinstance(typed, Option):
            return [option for option in options if option.key == typed.key]
        for listed in (options, self.quiet_options):
            if found := matching.options_meant(typed, listed, self.language):
                return [listed[found[0]]] if len(found) == 1 else []
        pairs = two_steps(typed, self.update, options, self.language)
        return list(pairs[0]) if len(pairs) == 1 else []
