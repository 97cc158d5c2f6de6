project('stock', 'c', 'cpp', default_options: ['cpp_std=c++17'])

configure_file(input: 'limits_made.h.in', output: 'limits_made.h', copy: true)
capacity = custom_target('capacity', input: 'capacity.cpp.in', output: 'capacity.cpp', command: ['cp', '@INPUT@', '@OUTPUT@'])
static_library(
  'stock',
  ['src/shelf.cpp', 'src/café order.cpp', 'src/checksum.c', capacity],
  include_directories: 'include',
  cpp_args: '-DGREETING="good day"',
  cpp_pch: 'pch/common.h',
)
