"""From a config to the core's ruleset, and back."""
