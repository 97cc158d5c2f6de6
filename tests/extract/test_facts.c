/* Storing, loading, validating and linking facts, on a unit made by hand. */
#include "../check.h"
#include "ir/dump.h"
#include "ir/link.h"
#include "ir/validate.h"

#include <xxhash.h>

enum { CHECKSUM_AT = 8, HEADER_SIZE = 16 };

static es_arena arena;

static es_block every_instruction(es_name number, es_name callee)
{
    es_call *call = ES_NEW(&arena, es_call);
    es_instruction opaque = {.op = ES_OP_OPAQUE, .result = 2};
    es_instruction unknown = {
        .op = ES_OP_UNKNOWN,
        .unwind = ES_BLOCK_EXIT,
        .unknown = es_arena_copy(&arena, &(es_construct){es_intern("asm"), true, {0}}, sizeof(es_construct))};
    es_block block = {.exit = {.kind = ES_EXIT_BRANCH, .value = 1, .next = 1, .other = 0}};

    *call = (es_call){.callee = callee, .is_explicit_destructor = true};
    ES_PUSH(&arena, &call->arguments, 1);
    ES_PUSH(&arena, &opaque.inputs, 1);
    ES_PUSH(&arena, &unknown.unknown->inputs, (es_input){2, true});
    const es_instruction all[] = {
        {.op = ES_OP_CONSTANT, .result = 1, .type = number, .constant = INT64_MIN},
        opaque,
        {.op = ES_OP_PARAMETER, .result = 3},
        {.op = ES_OP_RESULT, .result = 4},
        {.op = ES_OP_DECLARE},
        {.op = ES_OP_LOCAL, .result = 5},
        {.op = ES_OP_GLOBAL, .result = 6, .key = es_intern("global")},
        {.op = ES_OP_FUNCTION, .result = 7, .key = callee},
        {.op = ES_OP_FIELD, .result = 8, .field = {6, es_intern("field")}},
        {.op = ES_OP_DECAY, .result = 9, .operand = 8},
        {.op = ES_OP_OFFSET, .result = 10, .binary = {ES_ADD, 9, 1}},
        {.op = ES_OP_BINARY, .result = 11, .type = number, .binary = {ES_GREATER_EQUAL, 1, 2}},
        {.op = ES_OP_CONVERT, .result = 12, .type = number, .convert = {11, number}},
        {.op = ES_OP_LOAD, .result = 13, .type = number, .memory = {5, 0, true}},
        {.op = ES_OP_STORE, .type = number, .memory = {5, 13, false}},
        {.op = ES_OP_COPY, .type = number, .memory = {5, 6, false}},
        {.op = ES_OP_ZERO, .type = number, .memory = {5, 0, false}},
        {.op = ES_OP_ALLOCATE, .result = 14, .unwind = 1, .type = number, .allocate = {false, true}},
        {.op = ES_OP_FREE, .operand = 14},
        {.op = ES_OP_CALL, .unwind = ES_BLOCK_EXIT, .call = call},
        {.op = ES_OP_MAY_THROW, .unwind = 1, .type = number},
        unknown,
        {.op = ES_OP_END_CATCH},
    };
    for (size_t i = 0; i < ES_COUNT(all); i++)
        ES_PUSH(&arena, &block.instructions, all[i]);
    return block;
}

static es_unit sample(const char *file)
{
    es_name number = es_intern("number");
    es_name key = es_intern("function");
    es_location at = {es_intern("shared.hpp"), 300, 7};
    es_type record = {
        .key = es_intern("record"), .name = es_intern("Shelf"), .kind = ES_TYPE_CLASS, .is_complete = true};
    es_function function = {.key = key, .name = es_intern("shop::add"), .at = at, .register_count = 15};
    es_site site = {.at = at, .text = es_intern("add(1)")};
    es_unit unit = {.file = es_intern(file)};

    function.definition = ES_NEW(&arena, es_definition);
    *function.definition = (es_definition){.id = es_intern("shop::add(int)"), .at = at, .hash = UINT64_MAX};
    ES_PUSH(&arena, &site.macros, (es_macro_use){es_intern("VERIFY"), true});
    ES_PUSH(&arena, &function.sites, site);
    ES_PUSH(&arena, &function.parameters, (es_parameter){es_intern("count"), number});
    ES_PUSH(&arena, &function.locals, (es_local){es_intern("issued"), number, true});
    ES_PUSH(&arena, &function.blocks, every_instruction(number, key));
    ES_PUSH(&arena, &function.blocks, (es_block){.exit = {.kind = ES_EXIT_RETHROW, .next = ES_BLOCK_EXIT}});
    ES_PUSH(&arena, &record.fields, (es_field){es_intern("field"), es_intern("Shelf::books"), number, 3, true, true});
    ES_PUSH(&arena, &unit.types, (es_type){.key = number, .name = es_intern("int"), .kind = ES_TYPE_INTEGER});
    ES_PUSH(&arena, &unit.types, record);
    ES_PUSH(&arena, &unit.globals, (es_global){.key = es_intern("global"), .name = es_intern("shelf")});
    ES_PUSH(&arena, &unit.functions, function);
    ES_PUSH(&arena, &unit.inputs, at.file);
    ES_PUSH(&arena, &unit.errors, (es_diagnostic){at, es_intern("expected ';'")});
    return unit;
}

static es_instruction *instruction_of(es_unit *unit, es_op op)
{
    ES_EACH(in, &unit->functions.items[0].blocks.items[0].instructions)
        if (in->op == op)
            return in;
    abort();
}

static const char *dump_of(const es_unit *unit)
{
    es_linker linker = {.arena = &arena};
    es_buffer text = {0};
    es_stored stored;
    es_error err;

    es_ir_store(unit, &text);
    CHECK(es_stored_open(&arena, text.bytes, text.size, &stored, &err) && es_link(&linker, &stored, &err));
    text.size = 0;
    ES_EACH(function, &unit->functions)
        es_ir_dump_linked(&linker.program, function, &text);
    return es_buffer_finish(&text, &arena);
}

static void test_round_trip(void)
{
    es_unit unit = sample("a.cpp");
    es_buffer first = {0};
    es_buffer second = {0};
    es_unit loaded;
    es_error err;

    es_ir_store(&unit, &first);
    CHECK_THAT(es_ir_load(&arena, first.bytes, first.size, &loaded, &err), "%s", err.message);
    CHECK_THAT(es_ir_validate(&loaded, &err), "%s", err.message);
    CHECK(strcmp(dump_of(&loaded), dump_of(&unit)) == 0);
    CHECK(strstr(dump_of(&loaded), "static local l0 issued: int"));
    CHECK(instruction_of(&loaded, ES_OP_CONSTANT)->constant == INT64_MIN);
    CHECK(loaded.functions.items[0].definition->hash == UINT64_MAX);
    CHECK(loaded.errors.count == 1 && loaded.errors.items[0].at.line == 300);
    es_ir_store(&loaded, &second);
    CHECK(first.size == second.size && memcmp(first.bytes, second.bytes, first.size) == 0);
    es_buffer_free(&first);
    es_buffer_free(&second);
}

static void mend_checksum(char *bytes, size_t size)
{
    XXH64_canonical_t checksum;

    XXH64_canonicalFromHash(&checksum, XXH3_64bits(bytes + HEADER_SIZE, size - HEADER_SIZE));
    memcpy(bytes + CHECKSUM_AT, &checksum, sizeof checksum);
}

/* The checksum catches every flip. Behind a mended one, what loads and validates must be safe to use. */
static void test_damage(void)
{
    es_unit unit = sample("a.cpp");
    es_buffer stored = {0};
    unsigned refused = 0;
    es_error err;

    es_ir_store(&unit, &stored);
    for (size_t size = 0; size < stored.size; size++)
        CHECK(!es_ir_load(&arena, stored.bytes, size, &unit, &err));
    for (size_t bit = 0; bit < stored.size * 8; bit++) {
        char *bytes = es_arena_copy(&arena, stored.bytes, stored.size);

        bytes[bit / 8] = (char)(bytes[bit / 8] ^ (1 << bit % 8));
        CHECK(!es_ir_load(&arena, bytes, stored.size, &unit, &err));
        mend_checksum(bytes, stored.size);
        if (es_ir_load(&arena, bytes, stored.size, &unit, &err) && es_ir_validate(&unit, &err))
            CHECK(unit.functions.count == 0 || *dump_of(&unit));
        else
            refused++;
        es_arena_free(&arena);
    }
    CHECK(refused > stored.size);
    es_buffer_free(&stored);
}

/* Expects `cause`, then makes the unit whole again. */
static void expect_invalid(es_unit *unit, const char *cause)
{
    es_error err;

    CHECK_THAT(!es_ir_validate(unit, &err), "not refused: %s", cause);
    CHECK_THAT(strstr(err.message, cause), "%s", err.message);
    *unit = sample("a.cpp");
}

static void test_validation(void)
{
    es_unit unit = sample("a.cpp");

    instruction_of(&unit, ES_OP_FREE)->operand = 99;
    expect_invalid(&unit, "function function: b0, instruction 18: r99 is used and never set");
    instruction_of(&unit, ES_OP_RESULT)->result = 1;
    expect_invalid(&unit, "r1 is set twice");
    instruction_of(&unit, ES_OP_LOCAL)->index = 1;
    expect_invalid(&unit, "there is no local 1");
    instruction_of(&unit, ES_OP_CALL)->unwind = 2;
    expect_invalid(&unit, "there is no block 2");
    instruction_of(&unit, ES_OP_CALL)->call->arguments.count = 0;
    expect_invalid(&unit, "takes 1 arguments");
    unit.globals.count = 0;
    expect_invalid(&unit, "the global global has no entry");
}

static void link_unit(es_linker *linker, const es_unit *unit)
{
    es_buffer bytes = {0};
    es_stored stored;
    es_error err;

    es_ir_store(unit, &bytes);
    CHECK_THAT(es_stored_open(&arena, bytes.bytes, bytes.size, &stored, &err) && es_link(linker, &stored, &err), "%s",
               err.message);
    es_buffer_free(&bytes);
}

static void test_linking(void)
{
    es_unit units[] = {sample("declares.cpp"), sample("a.cpp"), sample("same.cpp"), sample("differs.cpp")};
    es_linker linker = {.arena = &arena};

    units[0].functions.items[0].blocks.count = 0;
    units[0].types.items[1].is_complete = false;
    units[0].types.items[1].fields.count = 0;
    instruction_of(&units[3], ES_OP_CONSTANT)->constant = 2;
    for (size_t i = 0; i < ES_COUNT(units); i++)
        link_unit(&linker, &units[i]);

    const es_program *program = &linker.program;
    const es_symbol *symbol = es_program_symbol(program, es_intern("function"));
    CHECK(program->symbols.count == 1 && program->types.count == 2 && program->units.count == 4);
    CHECK(symbol->bodies.count == 2 && symbol->declaration == symbol->bodies.items[0].function);
    CHECK(symbol->bodies.items[0].units.count == 2 && symbol->bodies.items[1].units.items[0] == units[3].file);
    CHECK(es_program_type(program, es_intern("record"))->is_complete);
    CHECK(es_program_member(program, es_intern("field"))->owner == es_program_type(program, es_intern("record")));
}

int main(void)
{
    test_round_trip();
    test_damage();
    test_validation();
    test_linking();
    es_arena_free(&arena);
    return 0;
}
