"""From a config to a ruleset: finding, loading and ordering plugins with pluggy."""
