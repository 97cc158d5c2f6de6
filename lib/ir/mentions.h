/* What an entry of the facts refers to. */
#ifndef ES_IR_MENTIONS_H
#define ES_IR_MENTIONS_H

#include "ir/stored.h"

/* The keys of the types, globals and functions that `entry` names, each once. A field stands for its class. */
es_names es_ir_mentions(es_arena *arena, es_entry_kind kind, const void *entry);

#endif
