"""Playing a checked program: state, steps, events, decisions, views and saves."""
