/* The layout, with numbers as LEB128 and each name as its place in the string table (0 for none):
 *
 *     magic, checksum of the rest, string table, head, then to the end: kind, digest, size, entry
 *
 * An entry ends in its fingerprint. One `code_` function describes each structure, for writing and for reading alike,
 * so the two cannot disagree. A new field of ir.h needs one line here. */
#include "ir/stored.h"

#include "base/limits.h"
#include "base/map.h"
#include "base/wire.h"

#include <xxhash.h>

static const char magic[8] = "esfacts1";
enum { HEADER_SIZE = sizeof magic + ES_WORD_SIZE };

/* Interned when first used: most belong to entries that the linker skips. */
struct es_stored_string {
    const char *text;
    size_t length;
    es_name name;
};

typedef struct codec {
    bool is_reading;
    bool shares; /* equal arrays of a function's parts */
    es_arena *arena;

    es_wire in;
    es_stored *stored;

    es_buffer out;
    es_buffer spelled; /* like `out`, with names spelled out and lines apart: what an entry's fingerprint covers */
    es_buffer lines;
    ES_ARRAY(struct es_stored_string) table;
    es_map place_by_name;
    es_map place_by_hash; /* of the strings that the table began with, which are not interned */
} codec;

/* ---- Numbers and names ---- */

static void write_number(codec *c, uint64_t value)
{
    es_wire_put_number(&c->out, value);
    es_wire_put_number(&c->spelled, value);
}

#define CODE_NUMBER(c, field, most)                                      \
    do {                                                                 \
        if ((c)->is_reading)                                             \
            (field) = (__typeof__(field))es_wire_number(&(c)->in, most); \
        else                                                             \
            write_number(c, (uint64_t)(field));                          \
    } while (0)

/* Codes the count, then each item with `code_item`. */
#define CODE_ARRAY(c, array, code_item)                                                             \
    do {                                                                                            \
        if (!(c)->is_reading)                                                                       \
            write_number(c, (array)->count);                                                        \
        else if (((array)->room = (array)->count = es_wire_count(&(c)->in)))                        \
            (array)->items = ES_NEW_ARRAY((c)->arena, __typeof__(*(array)->items), (array)->count); \
        for (uint32_t at_ = 0; at_ < (array)->count && !(c)->in.is_damaged; at_++)                  \
            code_item(c, &(array)->items[at_]);                                                     \
    } while (0)

#define CODE_SHARED_ARRAY(c, array, code_item) \
    do {                                       \
        CODE_ARRAY(c, array, code_item);       \
        if ((c)->shares && (array)->count)     \
            ES_SHARE_ITEMS((c)->arena, array); \
    } while (0)

static void code_u32(codec *c, uint32_t *value)
{
    CODE_NUMBER(c, *value, UINT32_MAX);
}

static void code_flag(codec *c, bool *flag)
{
    CODE_NUMBER(c, *flag, 1);
}

/* Shifted by one, so that ES_BLOCK_EXIT takes one byte. */
static void code_block_id(codec *c, es_block_id *id)
{
    if (c->is_reading)
        *id = (es_block_id)es_wire_number(&c->in, UINT32_MAX) - 1;
    else
        write_number(c, (es_block_id)(*id + 1));
}

static es_name read_name(codec *c)
{
    uint64_t place = es_wire_number(&c->in, c->stored->strings.count);

    if (!place)
        return NULL;
    struct es_stored_string *string = &c->stored->strings.items[place - 1];
    if (!string->name)
        string->name = es_intern_n(string->text, string->length);
    return string->name;
}

static uintptr_t find_place(codec *c, es_name name)
{
    size_t length = strlen(name);
    uintptr_t place =
        c->place_by_hash.count ? (uintptr_t)es_map_get_id(&c->place_by_hash, XXH3_64bits(name, length) | 1) : 0;

    if (!place)
        ES_PUSH(c->arena, &c->table, (struct es_stored_string){name, length, name});
    return place ? place : c->table.count;
}

static void write_name(codec *c, es_name name)
{
    uintptr_t place = name ? (uintptr_t)es_map_get(&c->place_by_name, name) : 0;

    if (name && !place) {
        place = find_place(c, name);
        es_map_put(c->arena, &c->place_by_name, name, (void *)place);
    }
    es_wire_put_number(&c->out, place);
    es_wire_put_number(&c->spelled, name != NULL);
    if (name)
        es_buffer_append(&c->spelled, name, strlen(name) + 1);
}

static void code_name(codec *c, es_name *name)
{
    if (c->is_reading)
        *name = read_name(c);
    else
        write_name(c, *name);
}

static void code_names(codec *c, es_names *names)
{
    CODE_ARRAY(c, names, code_name);
}

static void code_line(codec *c, uint32_t *line)
{
    if (c->is_reading) {
        code_u32(c, line);
        return;
    }
    es_wire_put_number(&c->out, *line);
    es_wire_put_number(&c->lines, *line);
}

static void code_location(codec *c, es_location *at)
{
    code_name(c, &at->file);
    code_line(c, &at->line);
    code_u32(c, &at->column);
}

/* ---- Types and globals ---- */

static void code_field(codec *c, es_field *field)
{
    code_name(c, &field->key);
    code_name(c, &field->name);
    code_name(c, &field->type);
    CODE_NUMBER(c, field->width, UINT16_MAX);
    code_flag(c, &field->is_mutable);
    code_flag(c, &field->is_const);
}

static void code_base(codec *c, es_base *base)
{
    code_name(c, &base->type);
    code_flag(c, &base->is_public);
    code_flag(c, &base->is_virtual);
}

static void code_type(codec *c, es_type *type)
{
    code_name(c, &type->key);
    code_name(c, &type->name);
    CODE_NUMBER(c, type->kind, ES_TYPE_DEPENDENT);
    CODE_NUMBER(c, type->bits, UINT16_MAX);
    code_flag(c, &type->is_signed);
    code_name(c, &type->target);
    code_flag(c, &type->target_is_const);
    code_flag(c, &type->target_is_volatile);
    code_flag(c, &type->is_complete);
    code_flag(c, &type->is_union);
    code_flag(c, &type->is_closure);
    code_flag(c, &type->is_polymorphic);
    code_flag(c, &type->is_final);
    code_flag(c, &type->is_modelled);
    code_name(c, &type->file);
    code_name(c, &type->destructor);
    code_names(c, &type->arguments);
    CODE_ARRAY(c, &type->bases, code_base);
    CODE_ARRAY(c, &type->fields, code_field);
}

static void code_global(codec *c, es_global *global)
{
    code_name(c, &global->key);
    code_name(c, &global->name);
    code_name(c, &global->type);
    code_flag(c, &global->is_const);
    code_name(c, &global->function);
}

/* ---- Bodies ---- */

static void code_macro_use(codec *c, es_macro_use *use)
{
    code_name(c, &use->name);
    code_flag(c, &use->in_argument);
}

static void code_site(codec *c, es_site *site)
{
    code_location(c, &site->at);
    code_name(c, &site->text);
    code_u32(c, &site->open_expression);
    code_flag(c, &site->is_reversed);
    CODE_SHARED_ARRAY(c, &site->macros, code_macro_use);
}

static void code_call(codec *c, es_call *call)
{
    code_name(c, &call->callee);
    code_u32(c, &call->target);
    code_name(c, &call->signature);
    code_name(c, &call->receiver);
    code_name(c, &call->object_class);
    code_u32(c, &call->into);
    CODE_SHARED_ARRAY(c, &call->arguments, code_u32);
    code_names(c, &call->variadic_types);
    code_names(c, &call->short_literals);
    code_flag(c, &call->is_explicit_destructor);
}

static void code_input(codec *c, es_input *input)
{
    code_u32(c, &input->value);
    code_flag(c, &input->is_writable);
}

static void code_operands(codec *c, es_instruction *in)
{
    switch (in->op) {
    case ES_OP_CONSTANT:
        CODE_NUMBER(c, in->constant, UINT64_MAX);
        break;
    case ES_OP_OPAQUE:
        CODE_SHARED_ARRAY(c, &in->inputs, code_u32);
        break;
    case ES_OP_PARAMETER:
    case ES_OP_LOCAL:
    case ES_OP_DECLARE:
        code_u32(c, &in->index);
        break;
    case ES_OP_GLOBAL:
    case ES_OP_FUNCTION:
        code_name(c, &in->key);
        break;
    case ES_OP_FIELD:
        code_u32(c, &in->field.object);
        code_name(c, &in->field.key);
        break;
    case ES_OP_DECAY:
    case ES_OP_PLACED:
    case ES_OP_FREE:
        code_u32(c, &in->operand);
        break;
    case ES_OP_OFFSET:
    case ES_OP_BINARY:
        CODE_NUMBER(c, in->binary.op, ES_GREATER_EQUAL);
        code_u32(c, &in->binary.left);
        code_u32(c, &in->binary.right);
        break;
    case ES_OP_CONVERT:
        code_u32(c, &in->convert.operand);
        code_name(c, &in->convert.from);
        break;
    case ES_OP_LOAD:
    case ES_OP_STORE:
    case ES_OP_COPY:
    case ES_OP_ZERO:
        code_u32(c, &in->memory.address);
        code_u32(c, &in->memory.value);
        code_flag(c, &in->memory.is_volatile);
        break;
    case ES_OP_ALLOCATE:
        code_flag(c, &in->allocate.is_nothrow);
        code_flag(c, &in->allocate.is_array);
        code_u32(c, &in->allocate.count);
        break;
    case ES_OP_CALL:
        if (c->is_reading)
            in->call = ES_NEW(c->arena, es_call);
        code_call(c, in->call);
        break;
    case ES_OP_UNKNOWN:
        if (c->is_reading)
            in->unknown = ES_NEW(c->arena, es_construct);
        code_name(c, &in->unknown->what);
        code_flag(c, &in->unknown->may_throw);
        CODE_ARRAY(c, &in->unknown->inputs, code_input);
        break;
    case ES_OP_RESULT:
    case ES_OP_CAUGHT:
    case ES_OP_MAY_THROW:
    case ES_OP_END_CATCH:
        break;
    }
}

static void code_instruction(codec *c, es_instruction *in)
{
    es_op op = in->op;
    uint32_t site = in->site;
    es_block_id unwind = es_has_unwind(in) ? in->unwind : ES_BLOCK_EXIT;

    CODE_NUMBER(c, op, ES_OP_END_CATCH);
    code_u32(c, &in->result);
    CODE_NUMBER(c, site, ES_MOST_SITES - 1);
    code_block_id(c, &unwind);
    if (c->is_reading) {
        in->op = op;
        in->site = site;
        if (es_has_unwind(in))
            in->unwind = unwind;
    }
    code_name(c, &in->type);
    code_operands(c, in);
}

static void code_block(codec *c, es_block *block)
{
    CODE_SHARED_ARRAY(c, &block->instructions, code_instruction);
    CODE_NUMBER(c, block->exit.kind, ES_EXIT_UNREACHABLE);
    code_u32(c, &block->exit.site);
    code_u32(c, &block->exit.value);
    code_name(c, &block->exit.type);
    code_block_id(c, &block->exit.next);
    code_block_id(c, &block->exit.other);
}

static void code_local(codec *c, es_local *local)
{
    code_name(c, &local->name);
    code_name(c, &local->type);
    code_flag(c, &local->is_static);
}

/* ---- Functions and units ---- */

static void code_parameter(codec *c, es_parameter *parameter)
{
    code_name(c, &parameter->name);
    code_name(c, &parameter->type);
}

static void code_definition(codec *c, es_definition *definition)
{
    code_name(c, &definition->id);
    code_name(c, &definition->name);
    code_location(c, &definition->at);
    code_line(c, &definition->first_line);
    code_line(c, &definition->end_line);
    code_line(c, &definition->first_column);
    code_line(c, &definition->end_column);
    CODE_NUMBER(c, definition->hash, UINT64_MAX);
    CODE_NUMBER(c, definition->body_hash, UINT64_MAX);
    code_name(c, &definition->comment);
    code_flag(c, &definition->is_initialiser);
    code_flag(c, &definition->in_main_file);
}

static void code_function_flags(codec *c, es_function *function)
{
    code_flag(c, &function->is_noexcept);
    code_flag(c, &function->is_noreturn);
    code_flag(c, &function->is_extern_c);
    code_flag(c, &function->is_virtual);
    code_flag(c, &function->is_hidden);
    code_flag(c, &function->is_pure);
    code_flag(c, &function->is_variadic);
    code_flag(c, &function->is_implicit);
    code_flag(c, &function->is_delegating);
    code_flag(c, &function->is_pattern);
    code_flag(c, &function->is_instantiation);
    code_flag(c, &function->is_modelled);
    code_flag(c, &function->has_errors);
}

static void code_function(codec *c, es_function *function)
{
    bool is_defined = function->definition != NULL;

    code_name(c, &function->key);
    code_name(c, &function->name);
    code_name(c, &function->shape);
    CODE_NUMBER(c, function->kind, ES_FUNCTION_DESTRUCTOR);
    CODE_NUMBER(c, function->special, ES_SPECIAL_MOVE);
    code_location(c, &function->at);
    code_name(c, &function->owner);
    code_name(c, &function->result);
    CODE_SHARED_ARRAY(c, &function->parameters, code_parameter);
    code_names(c, &function->arguments);
    code_names(c, &function->overrides);
    code_function_flags(c, function);
    CODE_NUMBER(c, function->flavour, ES_FLAVOUR_COUNT - 1);
    code_name(c, &function->instance);
    code_name(c, &function->elements);
    code_name(c, &function->gap);
    code_names(c, &function->callbacks);
    code_flag(c, &is_defined);
    if (is_defined && c->is_reading)
        function->definition = ES_NEW(c->arena, es_definition);
    if (function->definition)
        code_definition(c, function->definition);
    CODE_ARRAY(c, &function->blocks, code_block);
    CODE_SHARED_ARRAY(c, &function->locals, code_local);
    CODE_ARRAY(c, &function->sites, code_site);
    code_u32(c, &function->register_count);
    if (!c->is_reading)
        ES_EACH(site, &function->sites)
            es_wire_put_number(&c->spelled, site->at.line - function->sites.items[0].at.line);
}

static void code_diagnostic(codec *c, es_diagnostic *diagnostic)
{
    code_location(c, &diagnostic->at);
    code_name(c, &diagnostic->message);
}

static void code_head(codec *c, es_unit *unit)
{
    code_name(c, &unit->file);
    code_names(c, &unit->inputs);
    CODE_ARRAY(c, &unit->errors, code_diagnostic);
    CODE_ARRAY(c, &unit->closed_bodies, code_location);
}

static void code_entry(codec *c, es_entry_kind kind, void *entry)
{
    switch (kind) {
    case ES_ENTRY_TYPE:
        code_type(c, entry);
        break;
    case ES_ENTRY_GLOBAL:
        code_global(c, entry);
        break;
    case ES_ENTRY_FUNCTION:
        code_function(c, entry);
        break;
    }
}

es_name es_entry_key(es_entry_kind kind, const void *entry)
{
    if (kind == ES_ENTRY_FUNCTION)
        return ((const es_function *)entry)->key;
    return kind == ES_ENTRY_TYPE ? ((const es_type *)entry)->key : ((const es_global *)entry)->key;
}

static uint64_t *fingerprint_of(es_entry_kind kind, void *entry)
{
    if (kind == ES_ENTRY_FUNCTION)
        return &((es_function *)entry)->fingerprint;
    return kind == ES_ENTRY_TYPE ? &((es_type *)entry)->fingerprint : &((es_global *)entry)->fingerprint;
}

/* ---- Writing ---- */

/* The result lasts until the next call. */
static es_stored_entry encode(codec *c, es_entry_kind kind, void *entry)
{
    c->out.size = c->spelled.size = c->lines.size = 0;
    code_entry(c, kind, entry);
    uint64_t fingerprint = XXH3_64bits_withSeed(c->spelled.bytes, c->spelled.size, kind) | 1;

    es_wire_put_word(&c->out, fingerprint);
    return (es_stored_entry){kind, XXH3_64bits_withSeed(c->lines.bytes, c->lines.size, fingerprint) | 1,
                             (const unsigned char *)c->out.bytes, c->out.size};
}

static void put_entry(es_buffer *content, es_stored_entry entry)
{
    es_wire_put_number(content, entry.kind);
    es_wire_put_word(content, entry.digest);
    es_wire_put_part(content, entry.bytes, entry.size);
}

static void free_writer(codec *c)
{
    es_buffer_free(&c->out);
    es_buffer_free(&c->spelled);
    es_buffer_free(&c->lines);
    es_arena_free(c->arena);
}

static es_buffer begin_unit(codec *c, es_unit head)
{
    es_buffer content = {0};

    code_head(c, &head);
    es_buffer_append(&content, c->out.bytes, c->out.size);
    return content;
}

static void end_unit(codec *c, es_buffer *content, es_buffer *out)
{
    es_buffer checked = {0};

    es_wire_put_number(&checked, c->table.count);
    ES_EACH(string, &c->table)
        es_wire_put_part(&checked, string->text, string->length);
    es_buffer_append(&checked, content->bytes, content->size);

    es_buffer_append(out, magic, sizeof magic);
    es_wire_put_word(out, XXH3_64bits(checked.bytes, checked.size));
    es_buffer_append(out, checked.bytes, checked.size);

    es_buffer_free(&checked);
    es_buffer_free(content);
    free_writer(c);
}

void es_ir_store(const es_unit *unit, es_buffer *out)
{
    es_arena scratch = {0};
    codec c = {.arena = &scratch};
    es_buffer content = begin_unit(&c, *unit);

    ES_EACH(type, &unit->types)
        put_entry(&content, encode(&c, ES_ENTRY_TYPE, type));
    ES_EACH(global, &unit->globals)
        put_entry(&content, encode(&c, ES_ENTRY_GLOBAL, global));
    ES_EACH(function, &unit->functions)
        put_entry(&content, encode(&c, ES_ENTRY_FUNCTION, function));
    end_unit(&c, &content, out);
}

void es_stored_rewrite(const es_stored *unit, const es_stored_parts *parts, es_buffer *out)
{
    es_arena scratch = {0};
    codec c = {.arena = &scratch};

    ES_EACH(string, &unit->strings) {
        ES_PUSH(&scratch, &c.table, *string);
        es_map_put_id(&scratch, &c.place_by_hash, XXH3_64bits(string->text, string->length) | 1,
                      (void *)(uintptr_t)c.table.count);
    }
    es_buffer content = begin_unit(&c, unit->head);

    ES_EACH(part, parts)
        put_entry(&content, part->kept ? *part->kept : encode(&c, part->kind, part->entry));
    end_unit(&c, &content, out);
}

uint64_t es_entry_digest(es_entry_kind kind, void *entry)
{
    es_arena scratch = {0};
    codec c = {.arena = &scratch};
    uint64_t digest = encode(&c, kind, entry).digest;

    free_writer(&c);
    return digest;
}

/* ---- Reading ---- */

bool es_ir_is_intact(const void *bytes, size_t size, es_error *err)
{
    const unsigned char *start = bytes;

    if (size < HEADER_SIZE || memcmp(start, magic, sizeof magic) != 0)
        return es_error_set(err, "these are not facts that this version of esaudit stored");
    es_wire checksum = es_wire_over(start + sizeof magic, ES_WORD_SIZE);
    if (es_wire_word(&checksum) != XXH3_64bits(start + HEADER_SIZE, size - HEADER_SIZE))
        return es_error_set(err, "the stored facts are damaged: their checksum is wrong");
    return true;
}

static void read_string(codec *c, struct es_stored_string *string)
{
    es_wire part = es_wire_part(&c->in);

    string->length = es_wire_size(part);
    string->text = part.at ? (const char *)part.at : "";
}

static void read_entry(codec *c)
{
    es_stored_entry entry = {.kind = (es_entry_kind)es_wire_number(&c->in, ES_ENTRY_FUNCTION)};

    entry.digest = es_wire_word(&c->in) | 1;
    es_wire part = es_wire_part(&c->in);
    entry.bytes = part.at;
    entry.size = es_wire_size(part);
    ES_PUSH(c->arena, &c->stored->entries, entry);
}

bool es_stored_open(es_arena *arena, const void *bytes, size_t size, es_stored *out, es_error *err)
{
    if (!es_ir_is_intact(bytes, size, err))
        return false;
    es_wire content = es_wire_over((const char *)bytes + HEADER_SIZE, size - HEADER_SIZE);
    codec c = {.is_reading = true, .arena = arena, .in = content, .stored = out};

    *out = (es_stored){0};
    CODE_ARRAY(&c, &out->strings, read_string);
    code_head(&c, &out->head);
    while (c.in.at < c.in.end)
        read_entry(&c);
    ES_EACH(input, &out->head.inputs)
        c.in.is_damaged |= !*input;
    if (c.in.is_damaged || !out->head.file)
        return es_error_set(err, "the stored facts are damaged: their tables are malformed");
    return true;
}

static bool decode(es_arena *arena, es_stored *stored, const es_stored_entry *entry, bool shares, void *out,
                   es_error *err)
{
    codec c = {.is_reading = true,
               .shares = shares,
               .arena = arena,
               .in = es_wire_over(entry->bytes, entry->size),
               .stored = stored};

    code_entry(&c, entry->kind, out);
    *fingerprint_of(entry->kind, out) = es_wire_word(&c.in) | 1;
    if (!es_entry_key(entry->kind, out) || c.in.is_damaged || c.in.at != c.in.end)
        return es_error_set(err, "the stored facts of %s are damaged: an entry is malformed", stored->head.file);
    return true;
}

void *es_stored_decode(es_arena *arena, es_stored *stored, const es_stored_entry *entry, es_error *err)
{
    static const size_t sizes[] = {
        [ES_ENTRY_TYPE] = sizeof(es_type),
        [ES_ENTRY_GLOBAL] = sizeof(es_global),
        [ES_ENTRY_FUNCTION] = sizeof(es_function),
    };
    void *decoded = es_arena_alloc(arena, sizes[entry->kind]);

    return decode(arena, stored, entry, true, decoded, err) ? decoded : NULL;
}

static void *append_entry(es_arena *arena, es_unit *unit, es_entry_kind kind)
{
    switch (kind) {
    case ES_ENTRY_TYPE:
        ES_PUSH(arena, &unit->types, (es_type){0});
        return &unit->types.items[unit->types.count - 1];
    case ES_ENTRY_GLOBAL:
        ES_PUSH(arena, &unit->globals, (es_global){0});
        return &unit->globals.items[unit->globals.count - 1];
    case ES_ENTRY_FUNCTION:
        break;
    }
    ES_PUSH(arena, &unit->functions, (es_function){0});
    return &unit->functions.items[unit->functions.count - 1];
}

bool es_ir_load(es_arena *arena, const void *bytes, size_t size, es_unit *out, es_error *err)
{
    es_stored stored;

    if (!es_stored_open(arena, bytes, size, &stored, err))
        return false;
    ES_EACH(entry, &stored.entries)
        if (!decode(arena, &stored, entry, false, append_entry(arena, &stored.head, entry->kind), err))
            return false;
    *out = stored.head;
    return true;
}
