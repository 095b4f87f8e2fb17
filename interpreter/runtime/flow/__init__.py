"""Information flow: which values are secret from whom, so that nothing shown depends on them."""
