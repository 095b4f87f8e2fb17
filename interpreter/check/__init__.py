"""From rule text to a typed program, or to diagnostics. `compose.check_bundle` is the way in."""
