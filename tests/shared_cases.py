"""Run outside case files: `python tests/shared_cases.py FILE...`. Every case must agree."""

import json
import subprocess
import sys

if __name__ == "__main__":
    command = [sys.executable, "-m", "cardscore", "check", "--json", *sys.argv[1:]]
    report = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=False).stdout)
    for failure in report["failures"]:
        print(failure["id"], failure["differences"], sep=": ")
    print(f"{report['passed']} cases agree, {report['failed']} wrong")
    sys.exit(1 if report["failed"] else 0)
