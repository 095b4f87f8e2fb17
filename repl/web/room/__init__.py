"""One table as browsers see it. It has no sockets, and runs in a worker process.

`room` holds the state, and sends each client what is new. `seats`, `play`, `votes` and `looking`
answer requests. `driver` takes those in and plays on, and `hosting` is what the server calls.
"""
