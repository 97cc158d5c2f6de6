invariants:
  - {name: width, fields: ['Frame::width', 'Frame::columns'], restored_by: ['Frame::fit_width']}
  - {name: height, fields: ['Frame::height', 'Frame::rows'], restored_by: ['Frame::fit_height']}
