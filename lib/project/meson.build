project_needs = [base_dep, jansson]
project_sources = files(
  'commands.c',
  'entries.c',
  'flags.c',
  'glob.c',
  'layout.c',
  'precompiled.c',
  'project.c',
  'search.c',
  'selection.c',
  'uncompiled.c',
  'words.c',
)
project_lib = static_library('es_project', project_sources, dependencies: project_needs)
project_dep = declare_dependency(link_with: project_lib, dependencies: project_needs)
