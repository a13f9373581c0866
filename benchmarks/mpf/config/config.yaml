#config_version=6
# The arcade's pinball table for Mission Pinball Framework, which also insists on a trough.
modes: [base]
game:
  balls_per_game: 1
switches:
  s_launch: {number: 13, tags: start}
  s_drain: {number: 16}
  s_target1: {number: 23, tags: playfield_active}
  s_target2: {number: 24, tags: playfield_active}
  s_target3: {number: 25, tags: playfield_active}
  s_target4: {number: 26, tags: playfield_active}
coils:
  c_trough: {number: 1}
playfields:
  playfield: {default_source_device: bd_trough, tags: default}
ball_devices:
  bd_trough:
    ball_switches: s_drain
    eject_coil: c_trough
    tags: trough, home, drain
virtual_platform_start_active_switches: s_drain
