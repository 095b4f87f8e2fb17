"""No word is taken away from authors: a keyword that is added to the grammar breaks no file."""

import re

import pytest

from interpreter.syntax import KEYWORDS, RESERVED, format_source, nodes, source_from_text, words
from interpreter.syntax.keyword_docs import KEYWORD_DOCS
from interpreter.syntax.lalr import ParserState
from interpreter.syntax.recover import examples
from interpreter.syntax.recover.repair import repair
from tests.future_grammar import extended_grammar, new_keywords
from tests.releases.corpus import ARCHIVES
from tests.syntax.samples import everything_under, parsed, shipped_files, tree

# In the shipped rules: two verbs, a field, a kind, a local name and an enum member.
IN_USE = ("discard", "deal", "damage", "card", "target", "hunter")

# Each place where a name can stand, with @ for the name.
PLACES = {
    "field": "@: number\nkind a:\n  @: number = 1\n  @ = 2",
    "setting": 'a "A":\n  @: 2\ntest "A":\n  @: 2',
    "kind": "kind @ is @\neach @:\n  a: list of @\nverb a (b: @) gives @",
    "thing": '@ "A":\n  a: 1',
    "enum": "enum @: @, @\nadd to @: @",
    "declared": "value @ of (@: a): a = 1\nverb @ (@: a)\nverb a:\n  note @ = 1",
    "bare call": "verb a:\n  if a: pass\n  @\n  if a: @",
    "call": "verb a:\n  @ b\n  @ b to c\n  @ to c\n  @ (b)",
    "call with a number": "verb a:\n  @ 1",
    "call with a text": 'verb a:\n  @ "A"',
    "call with by": "verb a:\n  @ by b",
    "event": "on @: stop @\nafter @ any @: pass\nforbid @ to a if can (@ a after @)",
    "lasting event": "verb a:\n  until @:\n    must @\n  during @ 1: forbid a",
    "local": "verb a:\n  let @ = 1\n  @ += 1\n  @.a = @\n  for each @ in @: pass",
    "pick": "verb a:\n  choose 2 @ from @\n  choose any @ from a",
    "single pick": "verb a:\n  choose @ from a",
    "argument": "verb a:\n  b @ to @\n  b @ + @ * -@\n  b [@, (@ of @)] to c(@)",
    "member": 'verb a:\n  a.@ = b.@.@\n  say "{@} {a.@}"',
    "condition": "verb a:\n  if @ and not @ in @: pass\n  repeat while @: give @\n  require @",
    "count": "verb a:\n  repeat @ times: pass",
    "modified": "modify @ by @ if @\nwin when @",
}
# Where the first release already read a word as its keyword.
TAKEN = {
    "thing": "add also change early enum forbid ignore kind late modify must pack remove replace "
    "rule test translation value verb warn while win",
    "bare call": "note ordered reads rolls",
    "call": "note ordered reads rolls",
    "call with a number": "note ordered reads rolls",
    "call with a text": "note ordered reads rolls",
    "call with by": "note ordered reads rolls",
    "lasting event": "next",
    "single pick": "one up",
    "count": "while",
}


def is_name_in(place, word):
    file, mistakes = parsed(PLACES[place].replace("@", word))
    found = [node for top in file.declarations for node in everything_under(top)]
    return not mistakes and found.count(nodes.Name(None, word)) == PLACES[place].count("@")


def body(text):
    (verb,) = tree("verb a:\n" + "".join(f"  {line}\n" for line in text.split("\n")))
    return verb.body


def test_the_reserved_words_are_those_of_the_first_release():
    assert " ".join(sorted(RESERVED)) == (
        "after and any as at before by can choose chooses during each else expect for from give "
        "given happened if in instead into is let may not of offer on or pass repeat require "
        "resolve say since stop then to until where with"
    )


def test_the_original_keywords_are_those_of_the_first_release():
    assert " ".join(sorted(words.ORIGINAL_KEYWORDS - RESERVED)) == (
        "add also asking below change early enum forbid gives ignore kind late like modify must "
        "needs next note once one ordered pack per quietly reads remove replace rolls rule seen "
        "showing test times translation up use value verb warn when while win"
    )


def test_each_release_lists_the_keywords_that_it_added():
    assert len(words.KEYWORDS_BY_RELEASE) == len(ARCHIVES)
    assert frozenset().union(*words.KEYWORDS_BY_RELEASE) <= KEYWORDS


@pytest.mark.parametrize("word", sorted(KEYWORDS - RESERVED))
def test_a_keyword_is_a_name_wherever_it_was_one(word):
    """This fails if a new production gives one of the original keywords another place."""
    lost = {place for place in PLACES if not is_name_in(place, word)}
    assert lost == {place for place, taken in TAKEN.items() if word in taken.split()}


def test_the_shipped_rules_parse_the_same_with_their_names_as_keywords():
    paths = [path for path in shipped_files() if path.parent.name == "shadow-hunters"]
    texts = [path.read_text(encoding="utf-8") for path in paths]
    before = [tree(text) for text in texts]
    found = [node for file in before for top in file for node in everything_under(top)]
    assert {"discard", "deal"} <= {one.phrase.word.text for one in found if type(one) is nodes.Do}
    assert set(IN_USE) <= {node.text for node in found if type(node) is nodes.Name}
    with new_keywords(*IN_USE):
        assert [tree(text) for text in texts] == before


@pytest.mark.parametrize("place", PLACES)
def test_a_new_keyword_is_a_name_in_every_place(place):
    with new_keywords(*IN_USE):
        assert is_name_in(place, "discard")


@pytest.mark.parametrize(
    ("new", "meaning"),
    [
        ("discard 2:\n  pass", "repeat 2 times:\n  pass"),
        ("deal damage: discard card", "repeat damage times: discard card"),
        ("deal deal: deal deal", "repeat deal times: deal deal"),
        (f"deal count([{'deal, ' * 99}]): pass", f"repeat count([{'deal, ' * 99}]) times: pass"),
    ],
    ids=["alone", "among other new keywords", "as a name too", "as a name many times"],
)
def test_the_new_statement_can_be_used_beside_the_names(new, meaning):
    with new_keywords(*IN_USE):
        assert body(new) == body(meaning)
    assert parsed(f"verb a:\n  {new}")[1]


def test_the_tools_know_a_new_statement():
    source = source_from_text("a.rules", "verb a:\n    discard  2 :\n        pass")
    with new_keywords(*IN_USE):
        assert format_source(source) == ("verb a:\n  discard 2:\n    pass\n", [])
        assert tree(repair(source).text) == tree(source.text)
        assert "discard" in repair(source_from_text("a.rules", "verb a:\n  HERE"), "HERE").expected
        (mistake,) = parsed("verb a:\n  discard 2\n    pass\n  discard 2: pass\n  discard 2")[1]
        assert (mistake.code, mistake.span.line) == ("missing-colon", 2)


def test_a_bad_heading_is_explained_as_the_new_statement(monkeypatch):
    monkeypatch.setitem(examples.EXAMPLES, "discard", "discard 3:")
    with new_keywords(*IN_USE):
        (heading,) = parsed("verb a:\n  discard 1 +:\n    pass")[1]
        (call,) = parsed("verb a:\n  discard 1 +")[1]
    assert heading.hint.endswith("discard 3:") and call.hint.startswith("A step is a verb")


def test_a_keyword_of_one_release_outranks_that_of_the_next(monkeypatch):
    """`lose half x` can be read with either word as the keyword."""
    grammar = (
        'lose: "lose" NAME expr -> let\n%extend _simple: lose\n'
        'half: "half" atom -> not_\n%extend plain_atom: half\n'
    )
    with extended_grammar(grammar):
        for older, meaning in (("lose", "let half = x"), ("half", "lose not x")):
            releases = (words.ORIGINAL_KEYWORDS, frozenset([older]))
            monkeypatch.setattr(words, "KEYWORDS_BY_RELEASE", releases)
            assert body("lose half x") == body(meaning)


def test_each_keyword_that_opens_a_line_has_an_example():
    starts = [ParserState.at_start(start).expected for start in ("file", "sandbox")]
    openers = KEYWORDS & (starts[0] | starts[1]) - {"early", "late", "use"}
    documented = {word for word, doc in KEYWORD_DOCS.items() if doc.examples}
    assert openers <= documented <= KEYWORD_DOCS.keys() <= KEYWORDS
    assert list(KEYWORD_DOCS) == re.findall(r"(?m)^/// (\w+) \|", words.GRAMMAR)
