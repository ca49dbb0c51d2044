"""`cardscore check`."""

import dataclasses
from pathlib import Path

import click

from cardscore_core import InputError

from .._config.config import Config
from ..testing._cases import read_cases
from . import _flags, _output


@click.command()
@click.argument("files", nargs=-1, required=True, type=_flags.FILE)
@_flags.rule_flags
@_flags.json_flag
def command(files: tuple[Path, ...], rules: _flags.RuleFlags, as_json: bool) -> None:
    """Run files of test cases, and show each failure.

    Each case has its own config, so none is searched for. One given with --config lies beneath
    the case's, and the other flags go over it.

    \b
    Example:
      cardscore check tests/rules.cases.jsonl
    """
    base = _flags.file_config(rules) if rules.config else Config()
    # A mistyped flag fails once, here. --without must wait for the config of each case.
    _flags.config_over(dataclasses.replace(rules, without=()), base)
    passed, failures = 0, []
    for file in files:
        case = None
        for case in read_cases(file, lambda config: _flags.config_over(rules, base.then(config))):
            if not (mismatches := case.mismatches()):
                passed += 1
                continue
            differences = [mismatch._asdict() for mismatch in mismatches]
            failures.append(
                {"file": str(file), "line": case.line, "id": case.id, "differences": differences}
            )
            if not as_json:
                _output.say(f"{file}:{case.line}: {case.id}: {case.data.get('play', '')}")
                for mismatch in mismatches:
                    _output.say(f"  {mismatch}")
        if case is None:
            raise InputError(f"{file} has no cases")
    if as_json:
        _output.print_json({"passed": passed, "failed": len(failures), "failures": failures})
    else:
        _output.say(f"{passed} passed, {len(failures)} failed")
    raise click.exceptions.Exit(1 if failures else 0)
