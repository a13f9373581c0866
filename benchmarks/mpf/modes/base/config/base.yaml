#config_version=6
mode:
  start_events: ball_started
  priority: 100
counters:
  target1: {count_events: s_target1_active, count_complete_value: 4, reset_events: cleared, enable_events: 'mode_base_started, cleared', events_when_hit: strike}
  target2: {count_events: s_target2_active, count_complete_value: 4, reset_events: cleared, enable_events: 'mode_base_started, cleared', events_when_hit: strike}
  target3: {count_events: s_target3_active, count_complete_value: 4, reset_events: cleared, enable_events: 'mode_base_started, cleared', events_when_hit: strike}
  target4: {count_events: s_target4_active, count_complete_value: 4, reset_events: cleared, enable_events: 'mode_base_started, cleared', events_when_hit: strike}
  table: {count_events: strike, count_complete_value: 16, disable_on_complete: false, events_when_complete: cleared}
variable_player:
  strike{count<4}:
    score: 100 * count * 2 ** current_player.clearances
  strike{count==4}:
    score: 1000 * 2 ** current_player.clearances
  cleared:
    clearances: 1
