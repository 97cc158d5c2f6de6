if host_machine.system() == 'linux'
  faulty_disk = shared_module(
    'faulty_disk',
    'faulty_disk.c',
    dependencies: cc.find_library('dl', required: false),
    override_options: 'b_sanitize=none',
  )
  foreach name : ['disk', 'rivals', 'workers', 'limits']
    test(
      'faults ' + name,
      python,
      args: files('test_@0@.py'.format(name)),
      env: cli_env + {'FAULTY_DISK': faulty_disk.full_path()},
      depends: [esaudit, faulty_disk],
      suite: 'faults',
      timeout: 600,
    )
  endforeach
endif

blunder = executable('blunder', 'blunder.c', dependencies: base_dep, build_by_default: false)
if get_option('b_sanitize') != 'none'
  test('faults sanitizers', python, args: [files('test_sanitizers.py'), blunder], suite: 'faults')
endif
