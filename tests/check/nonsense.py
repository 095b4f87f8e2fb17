"""Random cards that parse, with little regard for types and none for sense."""

import re

# Each capital is a blank: Number, Thing, List, Zone, Boolean, Kind, Word, Any, Phrase, Step, and
# Q for a player. The first string has the forms that end; the second those that go deeper.
FORMS = {
    "N": (
        "0;1;2;-2;7;d6;cost;turn_number",
        "(N + N);(N - N);(N * N);(N / N);count(L);sum((L).cost);abs(N);min((L).seat);max(N, N);"
        "position(T, L);(T).cost;(T).seat;(T).life;(T).armour;(price of T by Q);(hurt Q for N)",
    ),
    "T": (
        'this;you;holder;origin;loose;nothing;"Iron Shield";"Duel";"Gone";you.cast;x',
        "first(L);last(L);nth(L, N);(T).holder;Q;copy(T, N);(create T into Z);(if B then T else T)",
    ),
    "Q": ("you;active;owner;you.friend;loose;nothing;x", "(T).owner;(T).left;(T).controller;T"),
    "L": (
        "players;others;pile;marks;you.seats;winners;[];all(thing)",
        "Z;[T];[T, T];(L + L);(L - T);(L where B);(L where it is K);(L).holder;(L).hand;all(K);"
        "first(L, N);starting(L, T);(T).mask;(if B then L else L)",
    ),
    "Z": ("pile;ashes;you.hand;you.shelf;you.seats;nothing", "(T).hand;(T).seats;(T).shelf"),
    "B": (
        "yes;no;silenced;sort;you.plan",
        "T;L;(A == A);(T == T);(L == L);(W == W);(N < N);(T in L);(W in W);(T is K);(B and B);"
        "(B or B);(not B);same(L, L);sees(Q, T);can (P);can (P after P);happened (P since P)",
    ),
    "K": ("relic;spell;player;thing;game;sort;roles;nothing", "(if B then K else K)"),
    "W": ('text;name;"word"', '"{A}";"{A} {A}";(T).label;(T).name;first((L).label)'),
    "A": ("fire;element;[1, 2];[yes];[fire, nothing];[relic, sort]", "N;T;L;B;K;W;[W];(L).element"),
    "P": (
        "",
        "put T into Z;put L into Z;shuffle Z;show T to L;roll N;create T into Z;recast T as K;"
        "reset T;reset L;give_turn to Q;check_goals for L;private_moment for Q;burn T;unmask L;"
        "hurt Q for N;play T by Q;use T as W by Q;win L by L as W;board_row [W];board_cell W",
    ),
    "S": (
        "",
        'P;P;P;P;say "{A}" to L;say "{A} {A}";require B else "{A}";loose = T;marks += L;marks -= T;'
        "sort = K;x.friend = Q;x.cost += N;x.text = W;stop play;if B: P;for each x in L: P;"
        "for each you in L: P;repeat N times: P;choose x from L by Q;may choose N x from L;"
        'choose _y from A;choose _y from N to N;choose any _y from L, showing "{A}";'
        'may "{A}" by Q: P;after next P: P;until P: modify (L).cost by N;until P: forbid P;'
        "during P: modify (T).controller to Q;during P: modify (T).label to W;during P: must P;"
        "during P: before P: P;during P: instead of P: P;until P: win when B",
    ),
}
WORDS = """pack "Nonsense" for duel
each player:
  seats: zone of player
  friend: player
loose: thing
marks: list of thing
sort: kind
relic "Gone"
remove "Gone"
kind gadget is relic
replace value price of (card: card) by (buyer: player = you): number = 0 - 1 - buyer.armour
"""


def fill(form, chance, depth):
    def part(blank):
        sort = blank[0]
        if sort not in "PS" and chance.random() < 0.03:
            sort = "A"
        ends, deeper = FORMS[sort]
        forms = deeper if not ends or (depth > 0 and chance.random() < 0.6) else ends
        return fill(chance.choice(forms.split(";")), chance, depth - bool(ends))

    return re.sub(r"\b[A-Z]\b", part, form)


def card(number, chance):
    steps = fill(
        f"let x = first(all(thing) - first(all(thing), {chance.randrange(12)}))\n    S\n    S",
        chance,
        3,
    )
    return f'gadget "Card {number}":\n  on play:\n    {steps}\n'
