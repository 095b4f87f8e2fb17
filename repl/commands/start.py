"""`cardwright` alone: ask what to play, and play it."""

from argparse import ArgumentParser, Namespace
from contextlib import suppress
from itertools import islice

from interpreter import CardwrightError, Rules, UsageError, load, shell
from interpreter.project import discovery
from interpreter.referee.seating import Seating
from repl import available
from repl.arguments import name_list
from repl.commands import play, resume
from repl.status import FINE
from repl.table import opening
from repl.table.catalogue import catalogue
from repl.table.console import local
from repl.table.console.base import Console
from repl.table.dealing import roles_are_open
from repl.table.language import Language, language_named, languages
from repl.table.menus import Choice, Menus

_MOST_SAVES = 3


def add_arguments(parser: ArgumentParser) -> None:
    local.add_language_argument(parser)


def run(args: Namespace) -> int:
    language = language_named(args.lang, None)
    try:
        with local.open_console() as console:
            name, *words = _StartMenu(console, language).ask()
    except EOFError:
        return FINE
    command, parser = (play if name == "play" else resume), ArgumentParser()
    command.add_arguments(parser)
    status: int = command.run(parser.parse_intermixed_args(words))
    return status


class _StartMenu:
    def __init__(self, console: Console, language: Language) -> None:
        self._console = console
        console.say("Cardwright", "title")
        self._speak(language)

    def _speak(self, language: Language) -> None:
        self._language = language
        self._t, self._menus = language.t, Menus(self._console, language)

    def _word(self, written: str, game: str, pack: str = "", variant: str = "") -> str:
        """A game's own wording, before the game is loaded."""
        if self._language.translations:
            with suppress(CardwrightError):
                bundle = discovery.read_bundle(game, filter(None, [pack]), filter(None, [variant]))
                return language_named(self._language.code, bundle).t(written)
        return written

    def ask(self) -> list[str]:
        """The words of a command line."""
        t, games = self._t, discovery.shipped_games()
        self._console.say(t("Enter takes the answer in brackets. Other commands: cardwright help"))
        saves = list(islice(opening.kept(finished=False), _MOST_SAVES))
        named = {game: available.title_of(discovery.find_game(game)) for game in games}
        titles = {title: self._word(title, game) for game, title in named.items()}
        choices = list(map(Choice, titles.values()))
        for one in saves:
            when = t("turn {turn}, saved {when}", turn=one.turn, when=one.when)
            title = titles.get(one.title, one.title)
            choices.append(Choice(t("Carry on with {game}", game=title), when))
        others = [one for one in languages(None).values() if one.code != self._language.code]
        names = [Choice(one.t("English"), one.code) for one in others]
        picked = self._menus.one(t("What will you play?"), [*choices, *names])
        if picked >= len(choices):
            self._speak(others[picked - len(choices)])
            return self.ask()
        spoken = ["--lang", self._language.code] if self._language.translations else []
        if picked >= len(games):
            return ["resume", str(saves[picked - len(games)].path), *spoken]
        words = ["play", games[picked], *self._table(games[picked]), *spoken]
        self._console.say("\n" + t("Next time, you can start this game with:"), "faint")
        self._console.say(f"  cardwright {shell.join(words)}\n", "faint", 4)
        return words

    def _table(self, game: str) -> list[str]:
        t, menus = self._t, self._menus
        offered = {
            n: self._word(available.summary_at(path), game, pack=n)
            for n, path in available.packs_for(game)
        }
        packs = self._extras(t("Any packs? List as many as you like."), offered)
        known = discovery.variants_of(game).items()
        offered = {n: self._word(available.summary_at(path), game, variant=n) for n, path in known}
        variants = self._extras(t("Any variants?"), offered)
        rules = load(game, packs, variants)
        players = menus.number(t("How many players, bots included?"), *rules.players)
        humans = menus.number(t("How many of them are at this keyboard?"), 0, 1, players)
        words = ["--players", str(players), *(["--humans", str(humans)] if humans != 1 else [])]
        if any(names := self._names(players, humans)):
            words += (
                [f"--names={','.join(names)}"]
                if names[0][:1] == "-"
                else ["--names", ",".join(names)]
            )
        if any(cast := self._cast(rules, players, humans, names)):
            words += ["--cast", ",".join(cast)]
        if humans < players:
            bots = available.bots(self._language)
            at = menus.one(t("Which bots?"), [Choice(*one) for one in bots.items()])
            words += ["--bot", list(bots)[at]] if at else []
        words += self._first(rules, players, names) if humans else []
        words += ["--guide"] if humans and self._wants_guide(rules) else []
        words += [word for pack in packs for word in ("--pack", pack)]
        return words + [word for variant in variants for word in ("--variant", variant)]

    def _names(self, players: int, humans: int) -> list[str]:
        t = self._t
        question = (
            t("What is your name?")
            if humans == 1
            else t("What are your names? Put commas between them.")
        )
        while humans and (typed := self._menus.words(question, t("none"))):
            try:
                return list(Seating.of(players, humans, (), name_list(typed)).names)
            except UsageError as error:
                self._console.say(str(error), "warning")
        return []

    def _called(self, seat: int, names: list[str]) -> str:
        return "".join(names[seat : seat + 1]) or self._t("Player {number}", number=seat + 1)

    def _first(self, rules: Rules, players: int, names: list[str]) -> list[str]:
        if not rules.takes_first or players < 2:
            return []
        t, seats = self._t, [Choice(self._called(seat, names)) for seat in range(players)]
        # The seats come first, so that each has its own number.
        choices = [*seats, Choice(t("Anyone"), t("at random"))]
        at = self._menus.one(t("Who starts?"), choices, usual=players)
        return ["--first", str(at + 1) if at < players else "random"]

    def _wants_guide(self, rules: Rules) -> bool:
        if not rules.program.verbs.named("show_guide"):
            return False
        played = (one.title for done in (False, True) for one in opening.kept(finished=done))
        question = self._t("A guided game, which explains each sort of question once?")
        return self._menus.yes(question, usual=rules.title not in played)

    def _extras(self, question: str, offered: dict[str, str]) -> list[str]:
        names = list(offered)
        choices = [Choice(name, summary) for name, summary in offered.items()]
        return [names[at] for at in self._menus.some(question, choices)] if names else []

    def _cast(self, rules: Rules, players: int, humans: int, names: list[str]) -> list[str]:
        """A role that starts as a secret is left to the deal."""
        language = language_named(self._language.code, rules.bundle)
        t, cast = language.t, list[str]()
        if not (rules.roles and humans and roles_are_open(rules, players)):
            return cast
        cards = catalogue(rules, language)
        for seat in range(players):
            free = [role.name for role in rules.roles if role.name not in cast]
            choices = [Choice(t("Anyone")), *(Choice(t(n), cards[n][0].text) for n in free)]
            player = self._called(seat, names)
            player = player if seat < humans else t("{player} (a bot)", player=player)
            at = self._menus.one(t("Who will {player} be?", player=player), choices)
            cast.append(["", *free][at])
        return cast
