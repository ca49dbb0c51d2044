"""The default shopper. It knows no rule by name, and finds out what each does by trying it.

1. `typical` collects plays that the default player makes in the game, and `bench` scores them.
2. `course` follows one rule through some rounds: its state, its income, its changes to the deck.
3. `worth` keeps what a rule does to the typical plays as `effects`, which can be added up.
   `appraisal` has the worth of each rule, and what two of them do beyond their effects.
4. `prospects` sets a build against the coming targets, with `forecasts` of its items and `budgets`
   for its money.
5. `default` makes the purchase with the best prospects, and `order` puts the items in order.

The first three depend on the game alone, so all its runs share them, and no run's luck leaks in.
"""
