"""Bots that play by trained weights. All but `bots` import NumPy, so import them late."""
