"""One module for each command, with `add_arguments(parser)` and `run(args) -> exit status`."""

FINE = 0
PROBLEMS = 1
WRONG_USAGE = 2
INTERRUPTED = 130
