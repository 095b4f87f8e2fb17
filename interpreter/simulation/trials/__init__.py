"""What one card or role is worth: the same game with it and without it, until that is clear.

subjects  what is tried, and against what
deals     the seeds and the cast
pairs     playing one trial
evidence  from trials to a verdict
inquiry   which trials to play next
results   a verdict as JSON data
"""
