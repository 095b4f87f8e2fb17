"""`cardwright import`: from a spreadsheet of cards to a pack. See docs/import.md.

reading/       a file's bytes -> sheets -> columns -> one row for each card
mapping.py     what a game's `templates/import.rules` says about columns, cells and wordings
entries.py     a row -> a card in the game's words, with values.py and vocabulary.py
identities.py  which card of the pack or the game a row is
history.py     which cards have left the sheet since the last import
stand_ins.py   what the game needs and the sheet lacks
matching/      a card's text -> rules, where that is certain; asked through texts.py
merging.py     cards -> edits of the pack's files, made through pack_files.py and blocks.py
art.py         the pictures that rows name
destination.py the folder: its files before, and writing them after
importer.py    all of these in order
notes.py       what was read, skipped, assumed and changed
"""
