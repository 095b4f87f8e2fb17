"""The table: a referee with no I/O, seats that read only their view, and consoles under them.

the game:      referee, seating, hindsight
saves:         keeping, opening, replaying, sources
one seat:      seat, screen, boards, habits, prompting, catalogue
what is typed: registry, commands, matching, shortcuts
one keyboard:  evening, handover, menus, local
consoles:      console, terminal_console, text, theme, language
"""
