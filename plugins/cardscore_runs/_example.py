from importlib.resources import files

EXAMPLE = files(__package__).joinpath("example.toml").read_text("utf-8")
"""The text of the example game's config."""
