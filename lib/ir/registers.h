/* Which instruction produces each register, which registers an instruction uses, and where a value comes from. */
#ifndef ES_IR_REGISTERS_H
#define ES_IR_REGISTERS_H

#include "ir/ir.h"

/* By register, the one instruction that sets it; NULL for register 0. */
typedef const es_instruction *const *es_producers;

es_producers es_producers_of(es_arena *arena, const es_function *function);

/* Appends the registers that the instruction reads. A store's address comes after its value. */
void es_uses_add(es_arena *arena, es_registers *uses, const es_instruction *instruction);

/* The register that a result is derived from: a field's object, an element's array, a load's address, a conversion's
 * operand or a call's first argument. 0 for any other instruction. */
es_register es_derived_from(const es_instruction *instruction);

/* One op, in a set of ops. */
#define ES_THROUGH(op) (1U << (op))

/* Follows es_derived_from back from `value` while the producer's op is in `through`, and returns the producer at which
 * that ends. NULL when it ends at no register. */
const es_instruction *es_follow_back(es_producers producers, es_register value, unsigned through);

/* The producer of `value`, conversions aside, if it has that op; else NULL. */
const es_instruction *es_produced_by(es_producers producers, es_register value, es_op op);

#define ES_NO_LOCAL UINT32_MAX

/* The index of the local whose address is in the register, or ES_NO_LOCAL. */
uint32_t es_local_at(es_producers producers, es_register address);

#endif
