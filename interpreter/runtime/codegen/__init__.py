"""Writing checked rules out as Python functions, each when it is first needed.

the text:    script
expressions: expressions, operations, readings, constants, weights, lightness, lengths
statements:  frames, steps, statements, loops, calls, phrases
questions:   questions, trying, drawing
around them: verbs (starting an event), watching (its hooks), matching (whether one applies)
"""
