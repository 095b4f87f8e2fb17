"""Finding, reading and bundling games and packs. All access to rule files is here."""
