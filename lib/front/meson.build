# libclang is not linked: only its headers are needed here, and its path for dlopen.
llvm_prefix = get_option('llvm_prefix')
if llvm_prefix != ''
  llvm_include = llvm_prefix / 'include'
  llvm_lib = llvm_prefix / 'lib'
else
  llvm_config = find_program('llvm-config-19', 'llvm-config-20', 'llvm-config-21', 'llvm-config-22', 'llvm-config', required: false)
  if llvm_config.found()
    llvm_include = run_command(llvm_config, '--includedir', check: true).stdout().strip()
    llvm_lib = run_command(llvm_config, '--libdir', check: true).stdout().strip()
  else
    llvm_include = '/usr/include'
    llvm_lib = '/usr/lib'
  endif
endif

fs = import('fs')
libclang_path = ''
# On Debian only the name with the version belongs to the library's own package, which the .deb depends on.
debian_name = 'libclang-@0@.so.1'.format(fs.name(fs.parent(llvm_lib)).split('-')[-1])
foreach name : [debian_name, 'libclang.so.1', 'libclang.so']
  if libclang_path == '' and fs.exists(llvm_lib / name)
    libclang_path = llvm_lib / name
  endif
endforeach
if libclang_path == '' or not fs.exists(llvm_include / 'clang-c/Index.h')
  error('libclang 19 or later was not found in @0@: install it (Debian: libclang-19-dev) or set -Dllvm_prefix'.format(llvm_lib))
endif
libclang_headers = declare_dependency(include_directories: include_directories(llvm_include, is_system: true))

archetypes_text = custom_target(
  'archetypes_text',
  input: 'archetypes/archetypes.hpp',
  output: 'archetypes_text.c',
  command: [find_program('python3'), files('archetypes/embed.py'), '@INPUT@', '@OUTPUT@'],
)

front_sources = files(
  'archetypes/asked.c',
  'archetypes/calls.c',
  'archetypes/drivers.c',
  'archetypes/flavours.c',
  'archetypes/gaps.c',
  'archetypes/parameters.c',
  'archetypes/reached.c',
  'archetypes/search.c',
  'archetypes/templates.c',
  'archetypes/trial.c',
  'bodies.c',
  'builder/builder.c',
  'builder/layout.c',
  'builder/order.c',
  'builder/syntax.c',
  'builder/typed.c',
  'clang/cursors.c',
  'clang/libclang.c',
  'entities/callbacks.c',
  'entities/definitions.c',
  'entities/functions.c',
  'entities/globals.c',
  'entities/lambdas.c',
  'entities/lookup.c',
  'entities/sites.c',
  'entities/types.c',
  'front.c',
  'installation.c',
  'lower/allocation.c',
  'lower/atomics.c',
  'lower/braces.c',
  'lower/builtins.c',
  'lower/calls.c',
  'lower/casts.c',
  'lower/cleanups.c',
  'lower/conditions.c',
  'lower/expressions.c',
  'lower/full_expressions.c',
  'lower/functions.c',
  'lower/handlers.c',
  'lower/initialisers.c',
  'lower/lambdas.c',
  'lower/loops.c',
  'lower/members.c',
  'lower/operators.c',
  'lower/special_members.c',
  'lower/statements.c',
  'lower/variables.c',
  'parse/impersonation.c',
  'parse/invocation.c',
  'parse/parse.c',
  'preamble/include_log.c',
  'preamble/kept.c',
  'preamble/leading_includes.c',
  'preamble/preamble.c',
  'preamble/prefix.c',
  'preamble/probes.c',
  'preamble/shared_parse.c',
  'preamble/verify.c',
  'roots.c',
  'semantics/ancestors.c',
  'semantics/bases.c',
  'semantics/classes.c',
  'semantics/conditional_bases.c',
  'semantics/constants.c',
  'semantics/keys.c',
  'semantics/names.c',
  'semantics/special_members.c',
  'semantics/specifiers.c',
  'semantics/spellings.c',
  'source/comments.c',
  'source/declarations.c',
  'source/diagnostics.c',
  'source/expressions.c',
  'source/hidden.c',
  'source/macros.c',
  'source/references.c',
  'source/source.c',
  'source/statement_parts.c',
)
front_needs = [base_dep, ir_dep, project_dep, cc.find_library('dl', required: false)]
front_lib = static_library(
  'es_front',
  front_sources,
  archetypes_text,
  c_args: '-DES_LIBCLANG_PATH="@0@"'.format(libclang_path),
  dependencies: [front_needs, libclang_headers],
)
front_dep = declare_dependency(link_with: front_lib, dependencies: front_needs)
