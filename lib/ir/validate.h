/* Checks the rules of ir.h that later stages rely on to index their arrays safely. */
#ifndef ES_IR_VALIDATE_H
#define ES_IR_VALIDATE_H

#include "base/error.h"
#include "ir/ir.h"

/* Registers are in range, set once, and set if used; blocks, sites, locals and parameters exist; every key has one
 * entry; calls have as many arguments as their callees take. The error names the function and the instruction. */
bool es_ir_validate(const es_unit *unit, es_error *err);

#endif
