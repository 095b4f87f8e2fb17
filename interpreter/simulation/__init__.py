"""Having bots play many games, and drawing conclusions from them. See docs/balance.md."""
