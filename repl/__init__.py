"""Everything that faces a person: the commands, the prompt and the servers."""
