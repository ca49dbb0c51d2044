"""Run outside case files: `python tests/shared_cases.py FILE...`. Only the disputed may fail."""

import json
import subprocess
import sys

DISPUTED = {
    "score-1122": "under Smeared Joker, the rules count a lone spade as a club and another suit",
}

if __name__ == "__main__":
    command = [sys.executable, "-m", "cardscore", "check", "--json", *sys.argv[1:]]
    report = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=False).stdout)
    for failure in report["failures"]:
        print(failure["id"], DISPUTED.get(failure["id"]) or failure["differences"], sep=": ")
    wrong = [failure for failure in report["failures"] if failure["id"] not in DISPUTED]
    print(
        f"{report['passed']} cases agree, {report['failed'] - len(wrong)} disputed, "
        f"{len(wrong)} wrong"
    )
    sys.exit(1 if wrong else 0)
