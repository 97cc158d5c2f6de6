#include "ir/program.h"

const es_symbol *es_program_symbol(const es_program *program, es_name key)
{
    return key ? es_map_get(&program->symbol_by_key, key) : NULL;
}

const es_type *es_program_type(const es_program *program, es_name key)
{
    return key ? es_map_get(&program->type_by_key, key) : NULL;
}

const es_global *es_program_global(const es_program *program, es_name key)
{
    return key ? es_map_get(&program->global_by_key, key) : NULL;
}

const es_member *es_program_member(const es_program *program, es_name key)
{
    return key ? es_map_get(&program->member_by_key, key) : NULL;
}
