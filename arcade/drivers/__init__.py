"""The drivers, which know no game and no engine. Switches and lamps are the modules here; a part is a folder.

The folder `NAME` is the part whose table in the config is `[NAME]`. The rest of the package loops over the
parts, and imports only those that are fitted, so a new folder needs no edit elsewhere.

    __init__.py   one subclass of `config.kinds.Part`: its keys, its pins, and what it offers a game
    driver.py     fit(keys, hardware, config), which returns a `fitting.Direct` or a `fitting.Slow`
    model.py      fit(keys, harness), which returns the model of its chip: see `harness`. It imports no driver

These are optional, and each is imported only by the tool that reads it:

    wiring.py     its circuits on the wiring sheet, and its lines in config.txt: see `kit.circuit`
    probe.py      what the doctor checks: see `kit.probe`
    questions.py  what the set-up asks: see `kit.interview`
    steps.py      its steps in the output test: see `steps`
    view.js       how the virtual cabinet's page draws its model's `shown()`, with a view.css if it
                  needs one: see web/virtual/page/displays.js
"""
