"""The hints of errors, worded for the command line."""

from cardscore_core import CardscoreError

HOW_TO_MEND = "To go on, mend the config or the rule flags, and add --mend."
_HINTS = {
    "bad-state": (
        "Mend the plugin if it wrote this, start a new game, or drop it from a --session file "
        "with `cardscore session FILE --forget {subject}`."
    ),
    "is-calculator": "Choose it with `calculator` or --calculator.",
    "mend-run": "{subject}" + HOW_TO_MEND,
    "missing-fact": "Give it with --fact {subject}=VALUE.",
    "needs-id": 'Add id = "second" to one of them, or :id=second to its --with.',
    "no-jokers": 'List the classifier "jokers" (--with jokers), or put it among the deck\'s cards.',
    "no-run": "`cardscore init --run` writes an example.",
    "plugin-file": (
        "Only the command line loads a file. If you trust it, give it to --plugins, and name its "
        'plugin here, such as "my-rule" for a class MyRule.'
    ),
    "round-setting": "Set it with --{subject}.",
    "too-many-cards": "`cardscore best` finds the best play among more cards.",
    "traceback": "--debug shows where.",
    "unknown-plugin": "`cardscore plugins` lists what is installed, and --plugins loads a file.",
}


def worded(error: CardscoreError) -> str:
    """An error's message, with the flag or command that its hint calls for."""
    return error.message(_HINTS)
