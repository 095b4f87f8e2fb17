"""What all games of one program share: the layout of a state, and the code that frames run."""
