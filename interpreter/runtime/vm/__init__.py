"""Running compiled rules: frames, the loop, events, hooks, goals and faults."""
