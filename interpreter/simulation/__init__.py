"""Having bots play many games, and drawing conclusions from them. See docs/balance.md.

one worker:   job, focus, playing, census, gains, tally
many workers: running, cores, cluster
afterwards:   statistics, verdicts, findings, cards, matchups, saving
other runs:   trials, tuning, amending
"""
