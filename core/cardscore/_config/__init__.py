"""Configs and plugins as files: finding them, reading them, and writing a ruleset back as data."""
