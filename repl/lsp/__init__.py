"""The language server: a shell over the checker. Only this package imports pygls.

the protocol:  server, protocol, documents, publishing
checking:      projects, analysis, garbage_collection
what is where: index, words, phrases
answers:       completion, hover, highlighting, outline, diagnostics, symbol_kinds, language
"""
