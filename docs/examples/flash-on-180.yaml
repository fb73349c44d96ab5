# A Home Assistant automation. Put in the names of your board and your light.
alias: Flash on a 180
triggers:
  - trigger: state
    entity_id: event.lounge_award
    # When the daemon comes back, the entity gets its old state again.
    not_from: unavailable
conditions:
  - condition: template
    value_template: "{{ trigger.to_state and trigger.to_state.attributes.get('event_type') == 'ton_80' }}"
actions:
  - action: light.turn_on
    target:
      entity_id: light.oche
    data:
      flash: long
