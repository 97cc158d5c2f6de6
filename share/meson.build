# What is installed beside the program. It is made from the program's own tables, which tables.c prints.
if not meson.can_run_host_binaries()
  warning('this cross build cannot run its programs, so it has no manual page, completions or schema')
  subdir_done()
endif

print_tables = executable(
  'print_tables',
  'tables.c',
  c_args: '-DES_LIBCLANG_PATH="@0@"'.format(libclang_path),
  dependencies: [cmd_dep, jansson],
)
tables = custom_target('tables', output: 'tables.json', command: print_tables, capture: true)

data_folder = get_option('datadir')
shipped = []
# The output, the script that makes it, its template, and where it goes.
foreach file : [
  ['esaudit.1', 'manual.py', ['esaudit.1.in'], get_option('mandir') / 'man1'],
  ['esaudit', 'completions.py', ['completion.bash'], data_folder / 'bash-completion/completions'],
  ['_esaudit', 'completions.py', ['completion.zsh'], data_folder / 'zsh/site-functions'],
  ['esaudit.fish', 'completions.py', ['completion.fish'], data_folder / 'fish/vendor_completions.d'],
  ['esaudit.schema.json', 'schema.py', [], data_folder / 'esaudit'],
]
  shipped += custom_target(
    'share_' + file[0],
    output: file[0],
    input: [file[1], tables, file[2]],
    command: [find_program('python3'), '@INPUT@'],
    capture: true,
    install: true,
    install_dir: file[3],
  )
endforeach
