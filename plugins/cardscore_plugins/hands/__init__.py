"""A ladder of hands, which `poker` and `blank` share. docs/hands.md is the manual of `[hands]`.

A hand is made of `_patterns`, and `_rules` holds the ladder. `_finding` judges a play, once
`_wilds` has given its wild cards their ranks, and `_views` lets the engine tabulate that.
`written/` has the hands that a config defines.
"""
