"""Everything that faces a person: the commands, the prompt and the servers.

the command:   cli, commands, status
its arguments: command_line, arguments, suggestions, targets, watching
its output:    terminal, csv_escaping, printing, report, vocabulary
play:          table, ssh
editors:       lsp
"""
