"""Playing a checked program: state, steps, events, decisions, views and saves.

the API:     rules, game, decision, options, view
the state:   state, data, layout, opening, zones, live, history, log, chance
code:        compiled, code, verbs, abilities, values, effects, scripting, functions
as Python:   writing, modes
running:     machine, events, stages, hooks, actions, goals
questions:   asking, choosing, menus, ordering, lookahead
speed:       memory, reads, idling, traits, random_play, picking
secrets:     sight, masking, dealing, resampling
words:       wording, board, narration
the past:    timeline, saves, resuming
going wrong: faults, reporting, hoarding
for authors: testing, warnings, sandbox, tracer
for bots:    nearness
"""
