#include "front/archetypes/templates.h"

#include "base/text.h"
#include "front/source/declarations.h"
#include "front/source/source.h"

typedef struct reader {
    es_tu *tu;
    es_arena *arena;
    es_map wanted;  /* by es_location_key */
    es_map classes; /* by identity */
    es_map aliases; /* by the identity of a class template: the alias template that stands for it */
    es_cursors definitions;
    es_templates out;
} reader;

es_location es_definition_place(es_tu *tu, CXCursor definition)
{
    CXFile file = NULL;
    unsigned line = 0, column = 0;

    es_clang.getFileLocation(es_clang.getCursorLocation(definition), &file, &line, &column, NULL);
    return (es_location){file ? es_source_of(tu, file)->path : NULL, line, column};
}

es_name es_location_key(es_location at)
{
    return es_intern_printf("%s:%u:%u", at.file ? at.file : "", at.line, at.column);
}

/* Types as the drivers spell them: a pack has one element, and each `auto` is the parameter `esaudit_auto`. */
static const char *respelled(es_arena *arena, const char *text)
{
    es_tokens tokens = es_lex(arena, text, strlen(text));
    es_buffer out = {0};

    for (uint32_t i = 0; i < tokens.count; i++) {
        const es_token *token = &tokens.items[i];

        if (es_token_is(token, "auto")) {
            es_buffer_puts(&out, "esaudit_auto ");
            i += i + 2 < tokens.count && es_token_is(&token[1], ":") ? 2 : 0;
        } else if (!es_token_is(token, "...")) {
            es_buffer_printf(&out, "%.*s ", (int)token->length, token->text);
        }
    }
    return es_buffer_finish(&out, arena);
}

/* ---- Classes ---- */

static bool is_in_details(CXCursor declaration)
{
    CXCursor scope = es_cursor_scope(declaration);
    es_name name = scope.kind == CXCursor_Namespace ? es_cursor_spelling(scope) : "";

    return strstr(name, "detail") || strstr(name, "internal") || es_has_prefix(name, "impl") ||
           (es_clang.isDeclaration(scope.kind) && is_in_details(scope));
}

static const char *class_name(const reader *r, CXCursor class, const es_template_parameters *parameters)
{
    es_buffer name = {0};

    if (class.kind == CXCursor_ClassTemplate) {
        es_buffer_puts(&name, es_cursor_spelling(class));
        ES_EACH(parameter, parameters)
            es_buffer_printf(&name, "%s%s", parameter == parameters->items ? "<" : ", ", parameter->name);
        es_buffer_putc(&name, '>');
    } else if (class.kind == CXCursor_ClassTemplatePartialSpecialization) {
        es_position at = es_position_at(r->tu, es_clang.getCursorLocation(class), ES_VIEW_SPELLING);

        for (int depth = -1; at.source && depth; at = es_position_next(at)) {
            es_buffer_printf(&name, "%s ", es_position_is(at, "...") ? "" : es_position_text(at));
            depth =
                depth < 0 && es_position_is(at, "<") ? 1 : depth + es_position_is(at, "<") - es_position_is(at, ">");
        }
    } else {
        es_buffer_puts(&name, es_take_string(es_clang.getCursorDisplayName(class)));
    }
    return es_buffer_finish(&name, r->arena);
}

static void note_alias(reader *r, CXCursor alias)
{
    CXType target = es_clang.getTypedefDeclUnderlyingType(es_cursor_child(alias, CXCursor_TypeAliasDecl));
    CXCursor class = es_clang.getTypeDeclaration(target);

    if (class.kind != CXCursor_ClassTemplate || es_cursor_is_class(es_cursor_scope(alias)))
        return;
    /* The one with the most parameters fixes the fewest. */
    es_cursors known = es_group_get(&r->aliases, es_cursor_identity(class));

    if (!known.count)
        es_group_add(r->arena, &r->aliases, es_cursor_identity(class), alias);
    else if (es_parameters_read(r->arena, alias).count > es_parameters_read(r->arena, known.items[0]).count)
        known.items[0] = alias;
}

static const es_enclosing_class *read_class(reader *r, CXCursor class)
{
    if (!es_cursor_is_class(class))
        return NULL;
    class = es_cursor_best(class);
    es_enclosing_class *read = es_map_ensure(r->arena, &r->classes, es_cursor_identity(class), sizeof *read);

    if (!read->name) {
        read->place = es_location_key(es_definition_place(r->tu, class));
        read->outer = read_class(r, es_cursor_scope(class));
        read->parameters = es_parameters_read(r->arena, class);
        es_cursors aliases = es_group_get(&r->aliases, es_cursor_identity(class));
        if (aliases.count && is_in_details(class))
            es_parameters_adopt_from_alias(r->arena, aliases.items[0], &read->parameters);
        /* Among details, a default that is a number most often selects a specialisation. */
        ES_EACH(parameter, &read->parameters)
            if (parameter->purpose == ES_PURPOSE_NUMBER && parameter->fallback && is_in_details(class))
                parameter->purpose = ES_PURPOSE_CONSTANT;
        read->name = class_name(r, class, &read->parameters);
        read->can_be_base = es_cursor_declared_kind(class) != CXCursor_UnionDecl &&
                            !es_cursor_exists(es_cursor_child(class, CXCursor_CXXFinalAttr));
    }
    return read;
}

/* ---- Functions ---- */

static bool is_hidden(CXCursor member)
{
    enum CX_CXXAccessSpecifier access = es_clang.getCXXAccessSpecifier(member);

    return access == CX_CXXPrivate || access == CX_CXXProtected;
}

static void read_scopes(const reader *r, CXCursor scope, es_template *pattern)
{
    if (!es_clang.isDeclaration(scope.kind))
        return;
    read_scopes(r, es_cursor_scope(scope), pattern);
    if (scope.kind != CXCursor_Namespace) {
        pattern->is_internal |= is_hidden(scope);
        return;
    }
    es_name name = es_clang.Cursor_isAnonymous(scope) ? "" : es_cursor_spelling(scope);
    ES_PUSH(r->arena, &pattern->namespaces, name);
}

static void note_uses(es_arena *arena, es_template_parameter *parameter, const char *type)
{
    es_tokens tokens = es_lex(arena, type, strlen(type));

    for (uint32_t i = 0; i < tokens.count; i++) {
        if (!es_token_is(&tokens.items[i], parameter->name) || (i && es_token_is(&tokens.items[i - 1], "::")))
            continue;
        /* `typename T::type` deduces nothing. */
        parameter->is_deduced |= !es_token_is(&tokens.items[0], "typename");
        parameter->is_forwarded |= tokens.count == 2 && es_token_is(&tokens.items[1], "&&");
    }
}

static void read_signature(const reader *r, CXCursor function, es_template *pattern)
{
    es_cursors parameters = es_cursor_parameters(r->arena, function);
    bool has_auto = false;

    pattern->parameters = es_parameters_read(r->arena, function);
    ES_EACH(parameter, &parameters) {
        const char *type =
            respelled(r->arena, es_take_string(es_clang.getTypeSpelling(es_clang.getCursorType(*parameter))));

        has_auto |= strstr(type, "esaudit_auto") != NULL;
        ES_PUSH(r->arena, &pattern->parameter_types, type);
    }
    ES_KEEP_IF(parameter, &pattern->parameters,
               !es_has_prefix(parameter->name, "auto:") && !strstr(parameter->name, ":auto"));
    if (has_auto)
        ES_PUSH(r->arena, &pattern->parameters, (es_template_parameter){.name = es_intern("esaudit_auto")});
    ES_EACH(parameter, &pattern->parameters) {
        ES_EACH(type, &pattern->parameter_types)
            note_uses(r->arena, parameter, *type);
        if (parameter->purpose == ES_PURPOSE_DEFAULTED && parameter->is_deduced)
            parameter->purpose = ES_PURPOSE_UNKNOWN;
        if (parameter->type && parameter->fallback)
            parameter->purpose = ES_PURPOSE_CONSTANT;
    }
    for (uint32_t i = 0; i < parameters.count; i++)
        es_parameters_adopt_from_class(r->arena, es_clang.getCursorType(parameters.items[i]),
                                       pattern->parameter_types.items[i], &pattern->parameters);
}

static es_call_form form_of(CXCursor function)
{
    enum CXCursorKind kind = es_cursor_declared_kind(function);

    if (kind == CXCursor_Constructor)
        return ES_CALL_CONSTRUCTOR;
    if (kind == CXCursor_Destructor)
        return ES_CALL_DESTRUCTOR;
    return kind == CXCursor_FunctionDecl    ? ES_CALL_FREE
           : es_cursor_takes_this(function) ? ES_CALL_METHOD
                                            : ES_CALL_STATIC;
}

static bool has_type_parameter(const es_template_parameters *parameters)
{
    ES_EACH(parameter, parameters)
        if (parameter->purpose < ES_PURPOSE_DEFAULTED)
            return true;
    return false;
}

static bool takes_a_type(const es_template *pattern)
{
    for (const es_enclosing_class *class = pattern->class; class; class = class->outer)
        if (has_type_parameter(&class->parameters))
            return true;
    return has_type_parameter(&pattern->parameters);
}

static void read_template(reader *r, CXCursor definition)
{
    es_template pattern = {.at = es_definition_place(r->tu, definition), .form = form_of(definition)};
    /* A member that is defined outside its class may name the class's parameters otherwise. */
    CXCursor function = pattern.form == ES_CALL_FREE ? definition : es_clang.getCanonicalCursor(definition);
    CXCursor scope = es_clang.getCursorLexicalParent(function);
    bool is_rvalue = es_clang.Type_getCXXRefQualifier(es_clang.getCursorType(function)) == CXRefQualifier_RValue;

    if (!es_cursor_is_class(scope))
        scope = es_cursor_scope(function);
    pattern.class = read_class(r, scope);
    pattern.name = es_cursor_spelling(function);
    if (es_cursor_declared_kind(function) == CXCursor_ConversionFunction)
        pattern.result = es_take_string(es_clang.getTypeSpelling(es_clang.getCursorResultType(function)));
    pattern.object =
        es_intern_printf("%s%s", es_clang.CXXMethod_isConst(function) ? "const " : "", is_rvalue ? "&&" : "&");
    pattern.is_internal = (pattern.form != ES_CALL_FREE && is_hidden(function)) || is_in_details(function);
    read_scopes(r, scope, &pattern);
    read_signature(r, function, &pattern);
    if (!takes_a_type(&pattern))
        return;
    es_asked_names_read(r->tu, definition, &r->out.asked);
    ES_PUSH(r->arena, &r->out.all, pattern);
}

static enum CXChildVisitResult visit(CXCursor cursor, CXCursor parent, CXClientData data)
{
    reader *r = data;

    (void)parent;
    if (!es_clang.isDeclaration(cursor.kind) || !es_source_is_project(r->tu, cursor))
        return CXChildVisit_Continue;
    if (cursor.kind == CXCursor_TypeAliasTemplateDecl)
        note_alias(r, cursor);
    if (!es_cursor_is_function(cursor))
        return CXChildVisit_Recurse;
    if (es_clang.isCursorDefinition(cursor) && es_cursor_is_pattern(cursor) &&
        es_map_get(&r->wanted, es_location_key(es_definition_place(r->tu, cursor))))
        ES_PUSH(r->arena, &r->definitions, cursor);
    return CXChildVisit_Continue;
}

es_templates es_templates_read(es_tu *tu)
{
    reader r = {.tu = tu, .arena = tu->scratch};

    ES_EACH(at, &tu->request->templates)
        es_map_add(r.arena, &r.wanted, es_location_key(*at));
    es_clang.visitChildren(es_clang.getTranslationUnitCursor(tu->unit), visit, &r);
    ES_EACH(definition, &r.definitions)
        read_template(&r, *definition);
    return r.out;
}
