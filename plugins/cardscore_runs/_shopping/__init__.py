"""The default shopper. It knows no rule by name, and measures each one instead.

1. `plays` samples the default player's plays, and `bench` scores them under any rules.
2. `trials` follows one rule through a run: its state, its income and its changes to the deck.
3. `rule` turns that into `effects` on the sample plays, which can be added up. `model` caches each
   rule's, and measures pairs of rules whose effects don't add up.
4. `plans` gives a build's chance against the coming targets, with the `money` still to come.
5. `default` makes the legal move with the best chance, and `order` puts the items in order.

The first three depend on the game alone, so all its runs share them, and no run's luck leaks in.
"""
