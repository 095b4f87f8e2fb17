"""A game's cards for people: as a listing, as data, and drawn.

`layout` makes a `drawing` of each face. `output` is the way in for the drawn formats: it gathers
`pieces`, and gives them to `sheets` (for PDF, or an HTML `page`), `images` or `tabletop`.
"""
