"""Hands that a config writes as formulas. These modules load only for a config that has some.

`_table` carries out a table of hands. Each hand's `_definition` tries the `_choices` of a play's
cards, and `_sight` says what the ranks or the suits alone tell of it, by its `_formula`'s parts.
"""
