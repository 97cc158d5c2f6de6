python = find_program('python3')
foreach folder : ['unit', 'rules', 'front', 'extract', 'analysis', 'cli']
  subdir(folder)
endforeach
