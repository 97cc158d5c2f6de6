functions:
  - {match: 'dispose', effect: nothrow, mutates: [], frees: [arg0]}
  - {match: 'Editor::action', effect: basic}
  - {match: 'Device::select', effect: strong, mutates: [this]}
pairs:
  - {acquire: open_node, release: close_node, if_true: true}
  - {acquire: set_space, release: set_space, release_with: '.*\(""\)'}
  - {acquire: bind_target, release: bind_target}
  - {acquire: start, release: wait_for_all, lends: [arg0]}
invariants:
  - {name: the device draws to the top of the stack, fields: ['Targets::stack'], calls: ['Device::select']}
  - {name: stale fog is rebuilt, fields: ['Fog::is_stale'], dirty: true}
  - {name: an image has its view, fields: ['Picture::image', 'Picture::view']}
