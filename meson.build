project(
  'esaudit',
  'c',
  version: '0.3.0',
  license: 'MIT',
  meson_version: '>=0.61',
  default_options: ['c_std=c11', 'warning_level=2', 'buildtype=debugoptimized'],
)

cc = meson.get_compiler('c')
add_project_arguments(
  '-D_XOPEN_SOURCE=700',
  '-DES_VERSION="@0@"'.format(meson.project_version()),
  cc.get_supported_arguments('-Wshadow', '-Wstrict-prototypes', '-Wmissing-prototypes', '-Wformat=2', '-Wvla'),
  language: 'c',
)

lib_include = include_directories('lib')
threads = dependency('threads')
xxhash = dependency('libxxhash')
pcre2 = dependency('libpcre2-8')
yaml = dependency('yaml-0.1')
sqlite = dependency('sqlite3')
jansson = dependency('jansson')

# Each folder defines NAME_dep from those before it.
folders = [
  'base',
  'git',
  'ir',
  'results',
  'rules',
  'project',
  'front',
  'cache',
  'patch',
  'extract',
  'analysis',
  'checks',
  'declared',
  'suggest',
  'baseline',
  'audit',
  'output',
]
foreach folder : folders
  subdir('lib' / folder)
endforeach
subdir('cmd')
esaudit = executable('esaudit', 'cmd/main.c', dependencies: cmd_dep, install: true)
subdir('share')

doc_folder = get_option('datadir') / 'doc/esaudit'
install_data('CHANGELOG.md', 'LICENSE', 'README.md', install_dir: doc_folder)
install_subdir('docs', install_dir: doc_folder)
install_subdir('rules', install_dir: doc_folder)
install_subdir('examples', install_dir: doc_folder, exclude_directories: ['shop/.esaudit', 'shop/baselines'])

if get_option('tests')
  subdir('tests')
endif
