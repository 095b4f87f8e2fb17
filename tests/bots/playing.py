import random

from interpreter.bots import decide, make_bot

GAMES = [("shadow-hunters", 5), ("villainous", 2), ("crazy-eights", 3)]


def positions(rules, players, seed, every, most):
    """Real decisions along one random game, in which nobody takes a quiet offer."""
    game, chance, count = rules.new_game(players, seed), random.Random(seed), 0
    while (decision := game.decision) and count < every * most:
        options = len(decision.options)
        if options > 1 and not decision.quiet:
            count += 1
            if count % every == 0:
                yield game
        game.choose(options - 1 if decision.quiet else chance.randrange(options))


def play(game, names, seed=0):
    """Play to the end, and give the key of each answer with its seat."""
    bots, answers = [make_bot(name, seed + seat) for seat, name in enumerate(names)], []
    while decision := game.decision:
        index = decide(bots[decision.seat], game)
        answers.append((decision.seat, decision.keys[index]))
        game.choose(index)
    return answers


def first_answer(game, name, seed=0):
    return game.decision.keys[decide(make_bot(name, seed), game)]
