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
foreach name : [debian_name, 'libclang.so.1', 'libclang.so', 'libclang.dylib']
  if libclang_path == '' and fs.exists(llvm_lib / name)
    libclang_path = llvm_lib / name
  endif
endforeach
if libclang_path == '' or not fs.exists(llvm_include / 'clang-c/Index.h')
  error('libclang 19 or later was not found in @0@: install it (Debian: libclang-19-dev) or set -Dllvm_prefix'.format(llvm_lib))
endif
libclang_headers = declare_dependency(include_directories: include_directories(llvm_include, is_system: true))

subdir('lower')

front_sources = files(
  'ancestors.c',
  'bases.c',
  'bodies.c',
  'classes.c',
  'constants.c',
  'cursors.c',
  'declarations.c',
  'definitions.c',
  'diagnostics.c',
  'expressions.c',
  'front.c',
  'functions.c',
  'globals.c',
  'heading.c',
  'hooks.c',
  'identity.c',
  'installation.c',
  'invocation.c',
  'keys.c',
  'lambdas.c',
  'libclang.c',
  'lookup.c',
  'names.c',
  'opening.c',
  'premises.c',
  'promises.c',
  'record.c',
  'references.c',
  'roots.c',
  'selectors.c',
  'shared.c',
  'sites.c',
  'source.c',
  'specials.c',
  'spellings.c',
  'statements.c',
  'types.c',
)
front_needs = [base_dep, ir_dep, project_dep, cc.find_library('dl', required: false)]
front_lib = static_library(
  'es_front',
  front_sources,
  lower_sources,
  c_args: '-DES_LIBCLANG_PATH="@0@"'.format(libclang_path),
  dependencies: [front_needs, libclang_headers],
)
front_dep = declare_dependency(link_with: front_lib, dependencies: front_needs)
