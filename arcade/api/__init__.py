"""What a game is written against. `arcade` itself exports the public names.

Read `game` first, then `scene` for the events and phases, and `frame` for the outputs.
"""
