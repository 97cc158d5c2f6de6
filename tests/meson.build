python = find_program('python3')
foreach folder : ['unit', 'rules', 'front', 'extract', 'analysis', 'checks', 'generator', 'cli', 'report', 'gate', 'hook', 'formats', 'packs/lifeguard']
  subdir(folder)
endforeach
