"""The exit statuses of every command."""

FINE = 0
PROBLEMS = 1
WRONG_USAGE = 2
INTERRUPTED = 130
