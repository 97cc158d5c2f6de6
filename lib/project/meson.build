project_needs = [base_dep, jansson]
project_sources = files(
  'commands.c',
  'compiler.c',
  'directives.c',
  'entries.c',
  'flags.c',
  'glob.c',
  'headers.c',
  'implied.c',
  'layout.c',
  'origin.c',
  'precompiled.c',
  'project.c',
  'search.c',
  'selection.c',
  'stored_flags.c',
  'toolchain.c',
  'walk.c',
  'wildcard.c',
  'words.c',
)
project_lib = static_library('es_project', project_sources, dependencies: project_needs)
project_dep = declare_dependency(link_with: project_lib, dependencies: project_needs)
