"""Laying out a card: from the `face_` values of its rules to one `Drawing` for each side.

`designer.Designer` is the way in. `contents` reads and checks the values. `framed`, `playing`,
`boards` and `backs` arrange them, from the pieces in `typesetting`, `badges`, `art` and `symbols`.
"""
