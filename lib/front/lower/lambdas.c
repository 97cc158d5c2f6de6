/* Closures. A closure has one unnamed field for each capture, located where the capture is written or, when it is
 * implicit, where the body first uses it. That location is the only link between the field and what it captures. */
#include "front/lower/lowering.h"

typedef struct capture {
    CXCursor field;
    CXCursor variable; /* a null cursor for `this` */
} capture;

typedef ES_ARRAY(capture) captures;

static bool is_captured(const captures *all, CXCursor variable)
{
    ES_EACH(known, all)
        if (es_clang.equalCursors(known->variable, variable))
            return true;
    return false;
}

/* The elements of a pack share one location, and come in order. */
static enum CXChildVisitResult match_use(CXCursor cursor, CXCursor parent, CXClientData data)
{
    captures *all = data;

    (void)parent;
    if (cursor.kind != CXCursor_VariableRef && cursor.kind != CXCursor_DeclRefExpr)
        return CXChildVisit_Recurse;
    CXSourceLocation at = es_clang.getCursorLocation(cursor);
    ES_EACH(open, all) {
        if (es_cursor_exists(open->variable) || !es_clang.equalLocations(at, es_clang.getCursorLocation(open->field)))
            continue;
        CXCursor variable = es_clang.getCursorReferenced(cursor);
        if (!is_captured(all, variable))
            open->variable = variable;
        break;
    }
    return CXChildVisit_Continue;
}

static captures captures_of(es_builder *b, CXCursor lambda)
{
    es_cursors fields = es_typed_fields(b, es_typed_of(b, lambda));
    captures all = {0};

    ES_EACH(field, &fields)
        ES_PUSH(&b->scratch, &all, (capture){*field, es_clang.getNullCursor()});
    if (all.count)
        es_clang.visitChildren(lambda, match_use, &all);
    return all;
}

/* `[x = init]` declares its variable where the field is. */
static bool is_init_capture(const capture *item)
{
    return es_clang.equalLocations(es_clang.getCursorLocation(item->field), es_clang.getCursorLocation(item->variable));
}

static void initialise_field(es_builder *b, const capture *item, es_typed type, es_register address)
{
    bool is_this = !es_cursor_exists(item->variable);

    if (!is_this && is_init_capture(item)) {
        es_lower_initialise(b, type, address, es_clang.Cursor_getVarDeclInitializer(item->variable), false);
        return;
    }
    es_register source = is_this ? es_lower_this(b) : es_variable_address(b, item->variable);
    if (es_typed_is_reference(type) || (is_this && type.kind == ES_TYPE_POINTER))
        es_build_store(b, type.key, address, source);
    else
        es_lower_transfer(b, type, address, source, ES_MEMBER_COPY);
}

es_lowered es_lower_closure(es_builder *b, CXCursor lambda, es_goal goal)
{
    es_new_object closure = es_object_begin(b, es_typed_of(b, lambda), goal);
    captures all = captures_of(b, lambda);
    es_cleanup *mark = b->cleanups;

    /* In a pattern the implicit captures are not yet known. */
    if (b->function->is_pattern && strcmp(es_syntax_token(b, lambda, 1), "]") != 0)
        es_lower_unseen(b, "dependent captures");
    ES_EACH(item, &all) {
        es_typed type = es_typed_of(b, item->field);
        es_register address = es_lower_field(b, closure.address, item->field);
        es_name name = es_cursor_exists(item->variable) ? es_cursor_spelling(item->variable) : "this";
        es_attribution outer = es_build_implicit(b, es_intern_printf("capture of %s", name));

        initialise_field(b, item, type, address);
        es_cleanup_push_destroy(b, (es_cleanup){.type = type, .object.address = address, .only_on_unwind = true}, name);
        b->origin = outer;
    }
    es_cleanup_dismiss(b, mark);
    return es_object_end(b, closure);
}

void es_lower_bind_captures(es_builder *b, CXCursor lambda, es_register closure)
{
    captures all = captures_of(b, lambda);

    b->self = 0;
    b->self_class = NULL;
    ES_EACH(item, &all) {
        es_typed type = es_typed_of(b, item->field);
        es_register address = es_lower_field(b, closure, item->field);

        if (es_cursor_exists(item->variable)) {
            es_variable_bind(b, item->variable, (es_storage){.address = address}, es_typed_is_reference(type));
        } else if (type.kind == ES_TYPE_POINTER) {
            b->self = es_build_load(b, type.key, address);
            b->self_class = es_typed_target(b, type).key;
        } else if (type.kind == ES_TYPE_CLASS || type.kind == ES_TYPE_DEPENDENT) {
            b->self = address;
            b->self_class = type.key;
        }
    }
}
