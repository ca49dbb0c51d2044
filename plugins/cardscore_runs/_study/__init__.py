"""Questions about a whole game, which bots answer by playing it: balance, tune and builds."""
