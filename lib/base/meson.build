base_needs = [threads, xxhash]
base_sources = files(
  'arena.c',
  'buffer.c',
  'comments.c',
  'draft.c',
  'error.c',
  'file.c',
  'lexer.c',
  'lines.c',
  'listing.c',
  'map.c',
  'name.c',
  'observed.c',
  'overlay.c',
  'setting.c',
  'shell.c',
  'spelling.c',
  'stack.c',
  'token_hash.c',
  'tree.c',
  'wire.c',
)
# With this folder on the include path, its limits.h would hide <limits.h>.
base_lib = static_library(
  'es_base',
  base_sources,
  include_directories: lib_include,
  implicit_include_directories: false,
  dependencies: base_needs,
)
base_dep = declare_dependency(link_with: base_lib, include_directories: lib_include, dependencies: base_needs)
