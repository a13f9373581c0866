"""`arcade doctor`: checks the cabinet, with a cure for each fault."""

import logging
from argparse import Namespace

from arcade.builder import timing
from arcade.builder.computer import Computer
from arcade.builder.doctor.examine import examine
from arcade.config.file import load_config
from arcade.runtime.catalogue import Catalogue


def main(args: Namespace) -> int:
    config = load_config(args.config)
    catalogue = Catalogue(config)
    if args.timing is not None:
        return timing.main(config, args.timing)
    logging.getLogger("arcade").setLevel(logging.WARNING)  # the findings say what the drivers would
    faults = 0
    for finding in examine(config, catalogue, args.state_dir, Computer()):
        print(finding, flush=True)
        faults += finding.verdict == "FAIL"
    print(f"\n{faults or 'No'} fault{'s' * (faults != 1)}.")
    return 1 if faults else 0
