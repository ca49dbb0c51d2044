"""`compare_rulesets` and `plot`: answers side by side."""
