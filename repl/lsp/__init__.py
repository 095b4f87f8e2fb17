"""The language server: a shell over the checker. Only this package imports pygls.

the protocol:  server, documents, publishing
checking:      projects, analysis, memory
what is where: index, words, phrases
answers:       completion, hover, highlighting, outline, problems, sorts, language
"""
