"""An author's tools: running tests, and tracing, recording and reloading a sandbox game."""
