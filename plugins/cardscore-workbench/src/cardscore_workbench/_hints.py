"""The hints of errors, worded for the page."""

from cardscore import CardscoreError

_HINTS = {
    "bad-state": "Mend the plugin if it wrote this, or start a new game.",
    "mend-run": "{subject}To go on, mend the rules.",
    "missing-fact": "Type {subject}=… under Facts, on Score.",
    "needs-id": "Give one of them another name.",
    "no-run": "The Game screen starts one.",
    "round-setting": "Leave it out.",
    "too-many-cards": "“Best play” finds the best play among more cards.",
    "traceback": "",
    "undeclared-tag": "Add it to the tags under Deck.",
    "unknown-plugin": "“Add a rule” lists what is installed.",
}


def worded(error: CardscoreError) -> str:
    return error.message(_HINTS)


def beside_its_field(error: CardscoreError) -> str:
    """An error without its place, which the field's position shows."""
    message = error.message(_HINTS, with_place=False)
    return message[:1].upper() + message[1:]
