"""Having bots play many games, and drawing conclusions from them. See docs/balance.md.

one worker:   job, playing, census, tally
many workers: running, cores, cluster
afterwards:   statistics, findings, saving
"""
