"""The sizes past which a game is refused. docs/runs.md lists them for users."""

ROUNDS = 100
ITEMS = 1_000  # kinds in a game, and bosses for one round
SLOTS = 100
COPIES = 100  # of one item
HELD = 500  # items, upgrades and consumables together
OFFERS = 20  # in one shop, or shown by one pack
REROLLS = 100  # in one shop
POCKETS = 20
PACKS = 100  # kinds in a game
DECK = 10_000  # cards
HAND = 100  # cards
MONEY = 10**15  # at first, and a price
