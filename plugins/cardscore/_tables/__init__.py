"""The pipeline's numbers, sooner. Every table is filled from the hooks, as plays call for it.

`Scorer.total` scores one play:
1. `reader` checks the cards and adds up their *codes*, one int for each card.
2. `finder`, `views` and `hands` look up that sum's *match*: the hand, and which cards score.
3. `plans` has the match's *plan*: what the hooks answer for that hand and for each card. An answer
   is a *fold*, which is any number of effects reduced to a few numbers. A hook that names `play`,
   `tally`, `points` or `mult` is *per-play*: `cached_hooks` must ask it every time.
4. The folds are joined into a `Total`. If one is flagged NEEDS_PIPELINE, the pipeline scores,
   unless it only changes cards at the `start`.

`bulk` offers the same to `analysis` for many plays at once: exactly (`arrays`), for every play of
a deck (`dense`), or roughly (`estimates`).
"""
