# Hypersomnia's model of consistent state: see docs/packs/hypersomnia.md.

functions:
  # What a failed ensure() calls.
  - {match: 'log_ensure(_rel)?|save_log_and_terminate', effect: terminates}
  # The bundled copy of the C maths library.
  - {match: 'streflop_libm::.*', effect: nothrow}

unobservable:
  - 'LOG(_NOFORMAT)?'
  - 'DEBUG_(DRAWING|\w+_LINES)'
  - 'cosmos::profiler'
  - 'cosmos_solvable_significant::assignment_detector'

# A cache that the game also updates by hand is among `fields`, as one pattern, so that such an update completes a step.
invariants:
  - name: items of slots
    fields: ['components::item::current_slot', 'items_of_slots_cache::tracked_children']
    inferred: ['items_of_slots_cache::tracked_children']
    restored_by:
      - 'assign_parenthood'
      - 'relational_cache::(specific_infer_cache_for|infer_cache_for|infer_all)'
      - &reinference 'cosmic::(infer_caches_for|(re)?infer_all_entities|reinfer_solvable)|cosmos::reinfer_everything'
    predicted_by: ['query_(transfer|containment)_result', 'basic_inventory_slot_handle::can_contain(_whole)?']

  - name: rigid bodies
    fields:
      - 'components::rigid_body::(physics_transforms|velocity|angular_velocity)'
      - &motion 'b2Body::m_(xf|sweep|linearVelocity|angularVelocity)'
    inferred: [*motion, 'rigid_body_cache::body']
    restored_by:
      - 'physics_world_cache::(specific_)?infer_(rigid_body|cache_for|all)'
      - *reinference

  - name: overridden geometry
    fields: ['components::overridden_geo::(size|flip)']
    inferred: ['colliders_cache::.*', 'tree_of_npo_cache_data::.*']
    restored_by:
      - 'physics_world_cache::(specific_)?infer_(colliders(_from_scratch)?|cache_for|all)'
      - 'tree_of_npo_cache::(specific_infer_cache_for|infer_cache_for|infer_all)'
      - *reinference

  - name: entities of flavours
    fields: ['entity_solvable_meta::flavour_id']
    inferred: ['flavour_id_cache::caches']
    restored_by:
      - 'flavour_id_cache::(specific_infer_cache_for|infer_cache_for|infer_all)'
      - *reinference

read_only:
  - match: '(.*::)?(find|calc)_\w+'
    significant:
      - '(components|invariants)::.*'
      - 'entity_solvable(_meta)?::.*'
      - 'cosmos_(solvable_significant|common_significant|global_solvable)::.*'
