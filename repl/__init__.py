"""Everything that faces a person: the commands, the prompt and the servers.

the command:   cli, commands, status
its arguments: arguments, guidance, targets, watching
its output:    terminal, formulas, printing, report, vocabulary
play:          table, hosting
editors:       lsp
"""
