"""`simulate`: whole rounds, and the bots that play them."""
