require: [{match: 'strong::.*', level: Strong}]
