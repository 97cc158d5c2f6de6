#include "front/entities/definitions.h"

#include "base/buffer.h"
#include "base/limits.h"
#include "base/token_hash.h"
#include "front/semantics/constants.h"
#include "front/semantics/names.h"
#include "front/semantics/spellings.h"
#include "front/source/comments.h"
#include "front/source/source.h"

typedef struct written {
    es_definition definition;
    const void *function;
} written;

/* ---- Ids ---- */

/* `<int>` of `template <> int parse<int>()`, or `<T *>` of `struct Box<T *>`. */
static void put_written_arguments(es_entities *e, es_buffer *out, CXCursor declaration)
{
    es_position name = es_position_at(e->tu, es_clang.getCursorLocation(declaration), ES_VIEW_SPELLING),
                at = es_position_next(name);

    if (es_position_is(name, "operator") || !es_position_is(at, "<"))
        return;
    for (int depth = 0; at.source; at = es_position_next(at)) {
        const es_token *token = es_position_token(at);
        bool is_spaced = token->kind == ES_TOKEN_WORD || token->text[0] == '*' || token->text[0] == '&';
        if (es_token_is(&token[-1], ",") || (is_spaced && token[-1].kind == ES_TOKEN_WORD))
            es_buffer_putc(out, ' ');
        es_buffer_append(out, token->text, token->length);
        if ((depth += es_token_is(token, "<") - es_token_is(token, ">")) == 0)
            return;
    }
}

/* Appends what distinguishes a specialisation's members from the primary template's. A macro may generate many
 * specialisations from the same tokens. */
static void put_specialisation(es_entities *e, es_buffer *out, CXCursor class)
{
    if (class.kind == CXCursor_ClassTemplatePartialSpecialization) {
        put_written_arguments(e, out, class);
    } else if (class.kind != CXCursor_ClassTemplate) {
        const char *arguments = strchr(es_name_printed(es_clang.getCursorDisplayName(class)), '<');
        es_buffer_puts(out, arguments ? arguments : "");
    }
}

static void put_scope(es_entities *e, es_buffer *out, CXCursor scope)
{
    if (!es_clang.isDeclaration(scope.kind))
        return;
    put_scope(e, out, es_cursor_scope(scope));
    if (scope.kind == CXCursor_Namespace &&
        (es_clang.Cursor_isInlineNamespace(scope) || es_clang.Cursor_isAnonymous(scope)))
        return;
    es_buffer_puts(out, es_name_unqualified(e->sema, scope));
    if (es_cursor_is_class(scope))
        put_specialisation(e, out, scope);
    es_buffer_puts(out, "::");
}

static void put_parameters(es_entities *e, es_buffer *out, CXCursor function)
{
    es_cursors parameters = es_cursor_parameters(e->scratch, function);
    CXType type = es_clang.getCursorType(function);

    es_buffer_putc(out, '(');
    ES_EACH(parameter, &parameters) {
        es_buffer_puts(out, parameter == parameters.items ? "" : ", ");
        es_buffer_puts(out, es_spelling_of_parameter(e->sema, *parameter));
    }
    if (es_clang.isFunctionTypeVariadic(type))
        es_buffer_puts(out, parameters.count ? ", ..." : "...");
    es_buffer_putc(out, ')');
}

static void put_qualifiers(es_buffer *out, CXCursor function)
{
    enum CXRefQualifierKind qualifier = es_clang.Type_getCXXRefQualifier(es_clang.getCursorType(function));

    es_buffer_puts(out, es_clang.CXXMethod_isConst(function) ? " const" : "");
    if (qualifier != CXRefQualifier_None)
        es_buffer_puts(out, qualifier == CXRefQualifier_LValue ? " &" : " &&");
}

/* Overloads that differ only in their template headers, constraints or results are numbered from the second on, and
 * so are the lambdas of one declaration. Frees `id`. */
static es_name unique_id(es_entities *e, es_buffer *id, es_name file)
{
    es_name in_file = es_intern_printf("%s\n%s", file, es_buffer_text(id));
    uintptr_t ordinal = (uintptr_t)es_map_get(&e->taken_ids, in_file) + 1;

    es_map_put(e->scratch, &e->taken_ids, in_file, (void *)ordinal);
    if (ordinal > 1)
        es_buffer_printf(id, " #%u", (unsigned)ordinal);
    return es_intern_buffer(id);
}

/* ---- Hashes ---- */

/* libclang's extent leaves out the attributes that lead a declaration. */
static uint32_t with_attributes(es_span span)
{
    const es_token *tokens = span.source->tokens.items;
    uint32_t first = span.first;

    while (first > 1 && es_token_is(&tokens[first - 1], "]") && es_token_is(&tokens[first - 2], "]") &&
           tokens[first - 1].directive == tokens[span.first].directive) {
        int depth = 0;
        do
            depth += es_token_nesting(&tokens[--first]);
        while (first && depth < 0);
    }
    return first;
}

/* The body, or the `:` of a constructor's initialisers before it. */
static uint32_t body_start(es_entities *e, CXCursor function, CXCursor body, es_span span)
{
    es_position start = es_position_at(e->tu, es_cursor_start(body), ES_VIEW_FILE);
    es_position at = es_position_at(e->tu, es_clang.getCursorLocation(function), ES_VIEW_FILE);

    if (start.source != span.source || start.index < span.first || start.index > span.last)
        return span.first;
    if (es_cursor_declared_kind(function) != CXCursor_Constructor || at.source != span.source)
        return start.index;
    for (int depth = 0; at.source && at.index < start.index; at = es_position_next(at)) {
        depth += es_token_nesting(es_position_token(at));
        if (depth == 0 && es_position_is(at, ":"))
            return at.index;
    }
    return start.index;
}

/* A body that a project's macro supplies is written in its #define, which then counts too. */
static uint64_t hash_macro_body(es_entities *e, CXCursor body)
{
    es_position open = es_position_at(e->tu, es_cursor_start(body), ES_VIEW_SPELLING), last = open;

    if (!open.source || es_position_token(open)->directive == ES_NO_TOKEN || !open.source->is_under_root)
        return 0;
    if (es_position_closing(open).source && es_position_is(open, "{"))
        last = es_position_closing(open);
    else
        while (es_position_next(last).source)
            last = es_position_next(last);
    return es_hash_tokens(es_position_token(open), last.index - open.index + 1, 0);
}

/* `void f(auto)` has no start in libclang 19, so in every version it is hashed from its name on. */
static bool is_abbreviated(es_entities *e, CXCursor function)
{
    if (function.kind != CXCursor_FunctionTemplate || es_clang_version == ES_OLDEST_LIBCLANG)
        return false;
    es_cursors children = es_children(e->scratch, function);

    ES_EACH(child, &children) {
        bool is_parameter = child->kind == CXCursor_TemplateTypeParameter ||
                            child->kind == CXCursor_NonTypeTemplateParameter ||
                            child->kind == CXCursor_TemplateTemplateParameter;
        if (is_parameter &&
            es_cursor_identity(es_clang.getCursorSemanticParent(*child)) == es_cursor_identity(function))
            return false;
    }
    return true;
}

static void read_tokens(es_entities *e, CXCursor function, CXSourceLocation start, CXCursor body,
                        es_definition *definition)
{
    es_span span = es_span_of(e->tu, start, es_cursor_end(body));

    definition->first_line = definition->end_line = definition->at.line;
    definition->first_column = definition->end_column = definition->at.column;
    if (!span.source)
        return;
    const es_token *tokens = span.source->tokens.items;
    uint32_t first = with_attributes(span), body_first = body_start(e, function, body, span);
    uint64_t seed = hash_macro_body(e, body);
    definition->hash = es_hash_tokens(&tokens[first], span.last - first + 1, seed);
    definition->body_hash = es_hash_tokens(&tokens[body_first], span.last - body_first + 1, seed);
    es_location from = es_source_place(e->tu, span.source->file, tokens[first].offset);
    es_location to = es_source_place(e->tu, span.source->file, tokens[span.last].end - 1);
    definition->first_line = from.line;
    definition->first_column = from.column;
    definition->end_line = to.line;
    definition->end_column = to.column;
}

/* An instantiation's body has the location of the one that it was made from. */
static written *find(es_entities *e, CXCursor body)
{
    unsigned location = !es_cursor_exists(body) ? 0 : es_cursor_start(body).int_data;

    return location ? es_map_get_id(&e->definitions, location) : NULL;
}

/* Records a definition, without its id and name. NULL when the body is known already, or is not the project's. */
static es_definition *add(es_entities *e, CXCursor function, CXSourceLocation at, CXSourceLocation start)
{
    CXCursor body = es_cursor_body(function);
    CXFile file = NULL;
    unsigned line, column;

    es_clang.getFileLocation(at, &file, &line, &column, NULL);
    if (!file || !es_cursor_exists(body) || !es_cursor_start(body).int_data || find(e, body) ||
        !es_source_is_project(e->tu, body))
        return NULL;

    written *w = ES_NEW(e->arena, written);
    es_definition *definition = &w->definition;
    w->function = es_cursor_identity(function);
    definition->at = (es_location){es_source_of(e->tu, file)->path, line, column};
    definition->in_main_file = definition->at.file == e->tu->file;
    read_tokens(e, function, start, body, definition);
    es_map_put_id(e->scratch, &e->definitions, es_cursor_start(body).int_data, w);
    return definition;
}

static bool has_deduced_result(CXCursor function)
{
    CXType type = es_clang.getCursorResultType(function);

    while (type.kind == CXType_Pointer || type.kind == CXType_LValueReference || type.kind == CXType_RValueReference)
        type = es_clang.getPointeeType(type);
    return type.kind == CXType_Auto;
}

static bool is_local(CXCursor declaration)
{
    CXCursor scope = es_cursor_scope(declaration);

    return es_cursor_is_function(scope) || (es_cursor_is_class(scope) && is_local(scope));
}

static void note_if_closed(es_entities *e, CXCursor function)
{
    CXSourceLocation start = es_cursor_start(es_cursor_body(function));
    es_position brace = es_position_at(e->tu, start, ES_VIEW_EXPANSION);

    /* Which archetypes fit depends on the body of any template. */
    if (e->tu->request->templates.count && es_cursor_is_pattern(function))
        return;
    if (es_position_is(brace, "{") && brace.source->is_under_root && !is_local(function) &&
        !has_deduced_result(function) && !es_function_may_be_constexpr(function))
        ES_PUSH(e->arena, &e->closed_bodies, es_source_location(e->tu, start));
}

void es_definitions_add(es_entities *e, CXCursor function)
{
    CXSourceLocation at = es_clang.getCursorLocation(function), start = es_cursor_start(function);
    es_definition *definition = add(e, function, at, start.int_data && !is_abbreviated(e, function) ? start : at);
    es_buffer id = {0};

    if (!definition)
        return;
    definition->comment = es_comments_promising(e->tu, function);
    note_if_closed(e, function);
    definition->name = es_name_qualified(e->sema, function);
    put_scope(e, &id, es_cursor_scope(function));
    es_buffer_puts(&id, es_name_unqualified(e->sema, function));
    put_written_arguments(e, &id, function);
    put_parameters(e, &id, function);
    put_qualifiers(&id, function);
    definition->id = unique_id(e, &id, definition->at.file);
}

void es_definitions_add_lambda(es_entities *e, CXCursor expression, CXCursor method, CXCursor scope, es_name holder)
{
    CXSourceLocation start = es_cursor_start(expression);
    es_definition *definition = add(e, method, start, start);
    es_buffer id = {0};

    if (!definition)
        return;
    definition->name = es_name_within(e->sema, scope, es_intern_printf("%s::lambda", holder));
    put_scope(e, &id, scope);
    es_buffer_printf(&id, "%s::lambda", holder);
    put_parameters(e, &id, method);
    definition->id = unique_id(e, &id, definition->at.file);
}

es_definition *es_definitions_of_initialiser(es_entities *e, CXCursor variable)
{
    es_definition *definition = ES_NEW(e->arena, es_definition);
    es_buffer id = {0};

    definition->at = es_source_location(e->tu, es_clang.getCursorLocation(variable));
    if (!definition->at.file)
        return NULL;
    definition->is_initialiser = true;
    definition->in_main_file = definition->at.file == e->tu->file;
    definition->name = es_intern_printf("%s::initialiser", es_name_qualified(e->sema, variable));
    read_tokens(e, variable, es_cursor_start(variable), variable, definition);
    es_buffer_printf(&id, "%s()", definition->name);
    definition->id = unique_id(e, &id, definition->at.file);
    return definition;
}

static void put_type_arguments(es_buffer *out, es_clang_types types)
{
    ES_EACH(type, &types)
        es_buffer_printf(out, "%s%s", type == types.items ? "<" : ", ",
                         es_name_printed(es_clang.getTypeSpelling(es_clang.getCanonicalType(*type))));
    es_buffer_puts(out, types.count ? ">" : "");
}

static es_name instance_name(es_entities *e, CXCursor function)
{
    CXCursor scope = es_cursor_scope(function);
    es_buffer name = {0};

    if (es_cursor_is_class(scope))
        es_buffer_printf(&name, "%s::%s", es_name_printed(es_clang.getTypeSpelling(es_cursor_type(scope))),
                         es_name_unqualified(e->sema, function));
    else
        es_buffer_puts(&name, es_name_qualified(e->sema, function));
    put_type_arguments(&name, es_cursor_type_arguments(e->scratch, function));
    if (name.size > ES_LONGEST_INSTANCE_NAME) {
        name.size = ES_LONGEST_INSTANCE_NAME;
        es_buffer_puts(&name, "...");
    }
    return es_intern_buffer(&name);
}

void es_definitions_attach(es_entities *e, CXCursor cursor, es_function *function)
{
    written *w = find(e, es_cursor_body(cursor));

    if (w) {
        function->definition = &w->definition;
        function->is_instantiation = !function->is_pattern && w->function != es_cursor_identity(cursor);
        function->instance = function->is_instantiation ? instance_name(e, cursor) : NULL;
    }
}
