python = find_program('python3')
foreach folder : ['unit', 'rules', 'front', 'extract', 'analysis', 'checks', 'generator', 'cli', 'gate', 'hook', 'formats']
  subdir(folder)
endforeach
