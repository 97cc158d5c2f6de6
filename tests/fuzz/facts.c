/* A stored unit, less its header. One that is valid can be linked, and is stored and loaded again. */
#include "harness.h"
#include "ir/link.h"
#include "ir/validate.h"

void fuzz(es_arena *arena, const char *text, size_t size)
{
    es_blob facts = seal_facts(arena, text, size);
    es_linker linker = {.arena = arena};
    es_buffer again = {0};
    es_unit unit, copy;
    es_stored stored;
    es_error err = {""};

    require(es_ir_is_intact(facts.text, facts.size, &err), "the input gets past the checksum");
    if (!es_ir_load(arena, facts.text, facts.size, &unit, &err) || !es_ir_validate(&unit, &err))
        return;
    es_ir_store(&unit, &again);
    require(es_ir_load(arena, again.bytes, again.size, &copy, &err), err.message);
    require(copy.functions.count == unit.functions.count, "no function is lost");
    es_buffer_free(&again);
    require(es_stored_open(arena, facts.text, facts.size, &stored, &err), err.message);
    es_link(&linker, &stored, &err);
    es_link_finish(&linker);
}
