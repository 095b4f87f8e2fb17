"""From rule files to a typed program, or to diagnostics. `compose.check_bundle` is the way in.

finding files: discovery, locate, folders, headers, bundle
the passes:    compose, pack, checker, bulk, whole, lints
declarations:  vocabulary, fields, verbs, things, sheets, abilities, lines, tests
code:          statements, choices, phrases, expressions, operators, functions, lookup
names:         names, scope
the result:    model, ir, types
messages:      report, spelling, tailoring, precedents
for tools:     glossary, blank
"""
