"""`arcade doctor`: checks the cabinet, with a cure for each fault."""

import json
import logging
import sys
from argparse import Namespace
from contextlib import redirect_stdout

from arcade.builder import timing
from arcade.builder.doctor.examine import examine
from arcade.config.file import load_config, placed_in
from arcade.kit.probe import Finding
from arcade.names import UserError
from arcade.runtime.catalogue import Catalogue
from arcade.runtime.computer import Computer

FORMAT = 1  # of --json
LISTS = {"FAIL": "problems", "note": "notes", "ok": "passed"}


def main(args: Namespace) -> int:
    logging.getLogger("arcade").setLevel(logging.WARNING)  # the findings say what the drivers would
    if args.json and args.timing is not None:
        raise UserError("--timing asks questions, so it has no --json", "leave one of them out")
    if args.json:
        return _as_json(args)
    config = load_config(args.config)
    catalogue = Catalogue(config)
    if args.timing is not None:
        return timing.main(config, args.timing)
    faults = 0
    for finding in examine(config, catalogue, args.state_dir, Computer()):
        print(finding, flush=True)
        faults += finding.verdict == "FAIL"
    print(f"\n{faults or 'No'} fault{'s' * (faults != 1)}.")
    return 1 if faults else 0


def _as_json(args: Namespace) -> int:
    try:
        with redirect_stdout(sys.stderr):  # an added game may print as it loads
            config = load_config(args.config)
            findings = [
                each._replace(problem=placed_in(config, [each.problem])[0]) if each.problem.key else each
                for each in examine(config, Catalogue(config), args.state_dir, Computer())
            ]
    except UserError as error:
        findings = [Finding("FAIL", "config", problem) for problem in error.problems]
    lists = {
        name: [each.problem._asdict() | {"topic": each.topic} for each in findings if each.verdict == verdict]
        for verdict, name in LISTS.items()
    }
    print(json.dumps({"format": FORMAT, **lists}, indent=2))
    return 1 if lists["problems"] else 0
