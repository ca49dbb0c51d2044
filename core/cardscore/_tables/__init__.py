"""The pipeline's numbers, sooner. Every table is filled from the hooks, as plays call for it.

code      An int for a card. A play's code is the sum of its cards'.
sight     What one view sees of a play: its code under that view's mask.
finding   A view's answer for a sight.
shape     All that a hook can know of a hand without naming `play`.
match     A shape, with the cards that score and the ranks that wild cards take.
fold      Any run of effects, as a few numbers.
asker     One hook, with its answers kept under just what it names and reads.
plan      The hooks of a phase: folds for those asked in advance, and askers for the others.
sheet     The recipes under one set of facts, state and luck.
recipe    The plans for one match.
total     What a play comes to.
outcome   Plays that are sure to have the same total. The dense table has one for every play.
"""
