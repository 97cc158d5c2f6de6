foreach topic : ['expressions', 'objects', 'statements']
  test(
    'lowering-' + topic,
    python,
    args: ['-B', files('test_' + topic + '.py')],
    env: {'LOWER_UNIT': lower_unit.full_path()},
    depends: lower_unit,
    suite: 'front',
    timeout: 180,
  )
endforeach
