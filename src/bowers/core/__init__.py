"""What every game is made of: cards, moves, options, the shuffle, State and View."""
