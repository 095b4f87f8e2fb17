"""Writing checked rules out as Python functions, each when it is first needed.

the text:    script
expressions: expressions, operations, readings, constants, weights, lightness
statements:  steps, statements, loops, calls, questions
around them: verbs (starting an event), matching (whether an ability applies)
"""
