/* The implicit work that constructors, destructors and assignments do on bases and fields. */
#include "front/lower/lowering.h"

typedef ES_ARRAY(es_typed) typed_list;

typedef struct class_parts {
    es_typed type; /* void for a template */
    typed_list bases;
    uint32_t indirect; /* how many of them, at the front, are virtual bases of other bases */
    es_cursors fields;
} class_parts;

static bool contains(const typed_list *list, es_name key)
{
    ES_EACH(item, list)
        if (item->key == key)
            return true;
    return false;
}

static void add_virtual_bases(es_builder *b, es_typed type, const typed_list *direct, typed_list *list)
{
    if (type.kind != ES_TYPE_CLASS || es_typed_entry(b, type)->is_modelled)
        return;
    es_clang_types bases = es_entity_bases(b->entities, type.clang);
    for (uint32_t i = 0; i < bases.count; i++) {
        es_typed base = es_typed_from(b, bases.items[i]);

        add_virtual_bases(b, base, direct, list);
        if (es_typed_entry(b, type)->bases.items[i].is_virtual && !contains(direct, base.key) &&
            !contains(list, base.key))
            ES_PUSH(&b->scratch, list, base);
    }
}

static class_parts parts_of(es_builder *b, CXCursor owner)
{
    class_parts parts = {.type = es_typed_of(b, owner)};
    typed_list direct = {0};

    if (parts.type.kind == ES_TYPE_CLASS) {
        es_clang_types bases = es_entity_bases(b->entities, parts.type.clang);

        ES_EACH(base, &bases)
            ES_PUSH(&b->scratch, &direct, es_typed_from(b, *base));
        parts.fields = es_typed_fields(b, parts.type);
    } else {
        es_cursors children = es_children(&b->scratch, owner);

        ES_EACH(child, &children) {
            if (child->kind == CXCursor_CXXBaseSpecifier)
                ES_PUSH(&b->scratch, &direct, es_typed_of(b, *child));
            else if (child->kind == CXCursor_FieldDecl)
                ES_PUSH(&b->scratch, &parts.fields, *child);
        }
    }
    ES_EACH(base, &direct)
        add_virtual_bases(b, *base, &direct, &parts.bases);
    parts.indirect = parts.bases.count;
    ES_EACH(base, &direct)
        ES_PUSH(&b->scratch, &parts.bases, *base);
    return parts;
}

static const char *base_name(es_builder *b, es_typed base)
{
    return es_intern_printf("base %s", es_typed_entry(b, base)->name);
}

static const char *member_name(CXCursor field)
{
    es_name name = es_cursor_spelling(field);

    return *name ? es_intern_printf("member %s", name) : "an unnamed member";
}

static bool is_anonymous(es_typed type)
{
    return type.kind == ES_TYPE_CLASS && es_typed_is_anonymous(type);
}

/* ---- Construction ---- */

/* Takes the written initialiser of a field, or of the base `base`, so that it is used once. */
static CXCursor take_written(es_builder *b, es_construction *construction, CXCursor field, es_name base)
{
    ES_EACH(written, &construction->written) {
        CXCursor value = written->value;
        bool matches = base ? !es_cursor_exists(written->field) && es_typed_of(b, value).key == base
                            : es_clang.equalCursors(written->field, field);

        if (matches && es_cursor_exists(value)) {
            written->value = es_clang.getNullCursor();
            return value;
        }
    }
    return es_clang.getNullCursor();
}

static bool is_written(es_builder *b, const es_construction *construction, CXCursor field)
{
    es_typed type = es_typed_of(b, field);
    es_cursors inner = is_anonymous(type) ? es_typed_fields(b, type) : (es_cursors){0};

    ES_EACH(written, &construction->written)
        if (es_clang.equalCursors(written->field, field))
            return true;
    ES_EACH(member, &inner)
        if (is_written(b, construction, *member))
            return true;
    return false;
}

static void construct_fields(es_builder *b, es_construction *construction, es_cursors fields, es_register object,
                             bool is_union);

static void construct_field(es_builder *b, es_construction *construction, CXCursor field, es_register object,
                            bool is_variant)
{
    es_typed type = es_typed_of(b, field);
    CXCursor value = take_written(b, construction, field, NULL);

    if (!es_cursor_exists(value) && es_syntax_hidden_initialiser(b, field)) {
        es_lower_field_default(b, (es_typed){.key = b->self_class}, b->self, field, es_lower_field(b, object, field));
        return;
    }
    if (!es_cursor_exists(value))
        value = es_syntax_field_initialiser(b, field);
    if (!es_cursor_exists(value) && !es_typed_is_object(type))
        return;

    es_cleanup part = {.type = type, .object.address = es_lower_field(b, object, field), .only_on_unwind = true};
    if (is_anonymous(type)) {
        construct_fields(b, construction, es_typed_fields(b, type), part.object.address, es_typed_is_union(type));
        return;
    }
    es_attribution outer = es_build_implicit(b, es_intern_printf("initialisation of %s", member_name(field)));
    if (es_cursor_exists(value))
        es_build_at(b, value);
    es_full_initialise(b, part, value, is_variant ? NULL : member_name(field));
    b->origin = outer;
}

/* Of a union's members only one is built: the one that is written, else one with a default. */
static void construct_fields(es_builder *b, es_construction *construction, es_cursors fields, es_register object,
                             bool is_union)
{
    bool any_written = false;

    ES_EACH(field, &fields)
        any_written = any_written || (is_union && is_written(b, construction, *field));
    ES_EACH(field, &fields)
        if (!is_union || (any_written ? is_written(b, construction, *field) : es_syntax_has_initialiser(b, *field)))
            construct_field(b, construction, *field, object, is_union);
}

/* A base of an instantiation may be known only in its dependent form. An initialiser that matches no other base is
 * then taken to be for that one. */
static es_typed resolve_base(es_builder *b, const es_construction *construction, const typed_list *bases, es_typed base)
{
    if (base.kind != ES_TYPE_DEPENDENT || b->function->is_pattern)
        return base;
    ES_EACH(written, &construction->written) {
        es_typed type = es_typed_of(b, written->value);

        if (!es_cursor_exists(written->field) && type.kind == ES_TYPE_CLASS && !contains(bases, type.key))
            return type;
    }
    return base;
}

static void construct_base(es_builder *b, es_construction *construction, es_typed base, bool is_indirect)
{
    es_cleanup part = {.type = base, .object.address = b->self, .only_on_unwind = true};
    CXCursor value = take_written(b, construction, es_clang.getNullCursor(), base.key);
    es_attribution outer = es_build_implicit(b, es_intern_printf("initialisation of %s", base_name(b, base)));

    if (base.key == construction->built_base) {
        es_call_end_void(b, construction->inherited);
        es_cleanup_push_destroy(b, part, base_name(b, base));
    } else if (es_cursor_exists(value) || !is_indirect || !es_clang.CXXRecord_isAbstract(construction->owner)) {
        /* The direct bases' own constructors and destructors cover a virtual base too. */
        es_full_initialise(b, part, value, is_indirect ? NULL : base_name(b, base));
    }
    b->origin = outer;
}

void es_lower_construct_members(es_builder *b, es_construction *construction)
{
    class_parts parts = parts_of(b, construction->owner);

    for (uint32_t i = 0; i < parts.bases.count; i++)
        construct_base(b, construction, resolve_base(b, construction, &parts.bases, parts.bases.items[i]),
                       i < parts.indirect);
    construct_fields(b, construction, parts.fields, b->self, construction->owner.kind == CXCursor_UnionDecl);

    /* In a pattern, an initialiser may not tell what it is for. */
    ES_EACH(written, &construction->written) {
        if (!es_cursor_exists(written->value))
            continue;
        es_full_scope scope = es_full_begin(b);
        es_attribution outer = es_build_at(b, written->value);
        es_lower_unknown(b, "dependent initialisation", true, (es_cursors){&written->value, 1, 1},
                         (es_typed){.kind = ES_TYPE_DEPENDENT}, (es_goal){.into = b->self});
        es_full_end(b, scope);
        b->origin = outer;
    }
}

/* ---- Destruction ---- */

void es_lower_push_members(es_builder *b, CXCursor owner)
{
    class_parts parts = parts_of(b, owner);

    if (owner.kind == CXCursor_UnionDecl)
        return;
    for (uint32_t i = parts.indirect; i < parts.bases.count; i++) {
        es_typed base = parts.bases.items[i];

        es_cleanup_push_destroy(b, (es_cleanup){.type = base, .object.address = b->self}, base_name(b, base));
    }
    ES_EACH(field, &parts.fields) {
        es_typed type = es_typed_of(b, *field);

        if (!(is_anonymous(type) && es_typed_is_union(type)) && es_typed_needs_destructor(b, type))
            es_cleanup_push_destroy(b, (es_cleanup){.type = type, .object.address = es_lower_field(b, b->self, *field)},
                                    member_name(*field));
    }
}

/* ---- Copies and moves ---- */

static void transfer_part(es_builder *b, es_typed type, es_register to, es_register from, es_member_kind kind,
                          const char *name)
{
    static const char *const verbs[] = {[ES_MEMBER_COPY] = "copy",
                                        [ES_MEMBER_MOVE] = "move",
                                        [ES_MEMBER_COPY_ASSIGN] = "assignment",
                                        [ES_MEMBER_MOVE_ASSIGN] = "move assignment"};
    es_attribution outer = es_build_implicit(b, es_intern_printf("%s of %s", verbs[kind], name));
    es_full_scope scope = es_full_begin(b);

    if (is_anonymous(type) && es_typed_is_union(type))
        es_build_copy(b, type.key, to, from);
    else
        es_lower_transfer(b, type, to, from, kind);
    es_full_end(b, scope);
    if (kind == ES_MEMBER_COPY || kind == ES_MEMBER_MOVE)
        es_cleanup_push_destroy(b, (es_cleanup){.type = type, .object.address = to, .only_on_unwind = true}, name);
    b->origin = outer;
}

void es_lower_transfer_members(es_builder *b, CXCursor owner, es_register from, es_member_kind kind)
{
    class_parts parts = parts_of(b, owner);

    if (owner.kind == CXCursor_UnionDecl) {
        es_build_copy(b, parts.type.key, b->self, from);
        return;
    }
    for (uint32_t i = parts.indirect; i < parts.bases.count; i++)
        transfer_part(b, parts.bases.items[i], b->self, from, kind, base_name(b, parts.bases.items[i]));
    ES_EACH(field, &parts.fields) {
        es_register to = es_lower_field(b, b->self, *field);

        transfer_part(b, es_typed_of(b, *field), to, es_lower_field(b, from, *field), kind, member_name(*field));
    }
}
