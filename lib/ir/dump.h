/* The IR as text: stable, and free of keys wherever a name is known. */
#ifndef ES_IR_DUMP_H
#define ES_IR_DUMP_H

#include "base/buffer.h"
#include "ir/program.h"

/* Appends one function. Types, fields, globals and callees are named through `program`. */
void es_ir_dump_linked(const es_program *program, const es_function *function, es_buffer *out);

#endif
