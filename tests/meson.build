python = find_program('python3')
foreach folder : ['unit', 'rules', 'front', 'extract', 'analysis', 'checks', 'packs', 'generator', 'cli', 'report', 'gate', 'hook', 'formats', 'packs/hypersomnia', 'packs/lifeguard']
  subdir(folder)
endforeach
