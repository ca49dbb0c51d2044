"""The sizes past which a game is refused. docs/runs.md lists them for users."""

ROUNDS = 100
ITEMS = 1_000  # kinds in a game, and bosses for one round
SLOTS = 100
COPIES = 100  # of one item
HELD = 500  # items and upgrades together
OFFERS = 20  # in one shop
REROLLS = 100  # in one shop
HAND = 100  # cards
MONEY = 10**15  # at first, and a price
