"""From a config to a ruleset: finding, loading, checking and ordering the plugins."""
