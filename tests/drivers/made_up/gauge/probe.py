from arcade.kit.probe import Probe, ok

PROBE = Probe(check=lambda keys, checkup: [ok("gauge", f"swings {keys.degrees} degrees for each lamp")])
