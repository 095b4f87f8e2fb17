"""The whole table on one screen.

A `scene` is what one seat may see at one moment, and `navigation` is where they are looking.
`frame` lays the two out as lines, from `board` and `panes`. `display` is the console that shows
them, with the keys and mouse of `controls`, and `local` runs one at this process's own terminal.
"""
