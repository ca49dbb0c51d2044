"""The shop: what it offers, what a shopper sees, and the moves in it."""
