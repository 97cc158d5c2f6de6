#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for strcasestr */
#include "front/archetypes/templates.h"

#include "base/text.h"
#include "front/source/source.h"

#include <ctype.h>

typedef struct reader {
    es_tu *tu;
    es_arena *arena;
    es_map wanted;  /* by es_location_key */
    es_map classes; /* by identity */
    es_map asked;   /* the names in `out`'s three lists */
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

/* ---- Template parameters ---- */

/* The names and defaults that the standard library has made customary. */
static es_purpose purpose_of_type(es_name name, const char *fallback)
{
    static const struct {
        const char *in_name, *in_default;
        es_purpose purpose;
    } signs[] = {
        {"alloc", "allocator<", ES_PURPOSE_ALLOCATOR}, {"hash", "hash<", ES_PURPOSE_HASH},
        {"compar", "greater<", ES_PURPOSE_COMPARISON}, {"equal", "equal_to<", ES_PURPOSE_COMPARISON},
        {"less", "less<", ES_PURPOSE_COMPARISON},      {"pred", NULL, ES_PURPOSE_COMPARISON},
        {"iter", NULL, ES_PURPOSE_ITERATOR},
    };
    size_t length = strlen(name);

    for (size_t i = 0; i < ES_COUNT(signs); i++) {
        const char *in_default = fallback && signs[i].in_default ? strstr(fallback, signs[i].in_default) : NULL;

        if (strcasestr(name, signs[i].in_name) || (in_default && strchr(fallback, '<') > in_default))
            return signs[i].purpose;
    }
    while (length && isdigit((unsigned char)name[length - 1]))
        length--;
    if (length >= 2 && strncmp(name + length - 2, "It", 2) == 0)
        return ES_PURPOSE_ITERATOR;
    return fallback ? ES_PURPOSE_DEFAULTED : ES_PURPOSE_UNKNOWN;
}

static es_template_parameter read_parameter(CXCursor cursor)
{
    const char *equals = strstr(es_take_string(es_clang.getCursorPrettyPrinted(cursor, NULL)), " = ");
    es_template_parameter parameter = {.name = es_cursor_spelling(cursor), .fallback = equals ? equals + 3 : NULL};

    if (!*parameter.name)
        parameter.name = es_intern_printf("esaudit_unnamed%u", es_clang.hashCursor(cursor));
    if (cursor.kind == CXCursor_TemplateTypeParameter) {
        parameter.purpose = purpose_of_type(parameter.name, parameter.fallback);
    } else if (cursor.kind == CXCursor_TemplateTemplateParameter) {
        parameter.purpose = ES_PURPOSE_TEMPLATE;
    } else {
        bool is_chosen = !equals || !strcmp(parameter.fallback, "true") || !strcmp(parameter.fallback, "false");

        parameter.type = es_take_string(es_clang.getTypeSpelling(es_clang.getCursorType(cursor)));
        parameter.purpose =
            es_cursor_type(cursor).kind == CXType_Bool && is_chosen ? ES_PURPOSE_FLAG : ES_PURPOSE_CONSTANT;
    }
    return parameter;
}

static es_template_parameters read_parameters(const reader *r, CXCursor template)
{
    es_cursors children = es_cursor_is_template(template) ? es_children(r->arena, template) : (es_cursors){0};
    es_template_parameters parameters = {0};

    ES_EACH(child, &children)
        if (child->kind == CXCursor_TemplateTypeParameter || child->kind == CXCursor_NonTypeTemplateParameter ||
            child->kind == CXCursor_TemplateTemplateParameter)
            ES_PUSH(r->arena, &parameters, read_parameter(*child));
    return parameters;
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

static const es_enclosing_class *read_class(reader *r, CXCursor class)
{
    if (!es_cursor_is_class(class))
        return NULL;
    class = es_cursor_best(class);
    es_enclosing_class *read = es_map_ensure(r->arena, &r->classes, es_cursor_identity(class), sizeof *read);

    if (!read->name) {
        read->outer = read_class(r, es_cursor_scope(class));
        read->parameters = read_parameters(r, class);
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

static void read_scopes(const reader *r, CXCursor scope, es_template *template)
{
    if (!es_clang.isDeclaration(scope.kind))
        return;
    read_scopes(r, es_cursor_scope(scope), template);
    if (scope.kind != CXCursor_Namespace) {
        template->is_internal |= is_hidden(scope);
        return;
    }
    es_name name = es_clang.Cursor_isAnonymous(scope) ? "" : es_cursor_spelling(scope);
    template->is_internal |= strstr(name, "detail") || strstr(name, "internal") || es_has_prefix(name, "impl");
    ES_PUSH(r->arena, &template->namespaces, name);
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

static void read_signature(const reader *r, CXCursor function, es_template *template)
{
    es_cursors parameters = es_cursor_parameters(r->arena, function);
    bool has_auto = false;

    template->parameters = read_parameters(r, function);
    ES_EACH(parameter, &parameters) {
        const char *type =
            respelled(r->arena, es_take_string(es_clang.getTypeSpelling(es_clang.getCursorType(*parameter))));

        has_auto |= strstr(type, "esaudit_auto") != NULL;
        ES_PUSH(r->arena, &template->parameter_types, type);
    }
    ES_KEEP_IF(parameter, &template->parameters,
               !es_has_prefix(parameter->name, "auto:") && !strstr(parameter->name, ":auto"));
    if (has_auto)
        ES_PUSH(r->arena, &template->parameters, (es_template_parameter){.name = es_intern("esaudit_auto")});
    ES_EACH(parameter, &template->parameters) {
        ES_EACH(type, &template->parameter_types)
            note_uses(r->arena, parameter, *type);
        if (parameter->purpose == ES_PURPOSE_DEFAULTED && parameter->is_deduced)
            parameter->purpose = ES_PURPOSE_UNKNOWN;
        if (parameter->purpose == ES_PURPOSE_FLAG && parameter->fallback)
            parameter->purpose = ES_PURPOSE_CONSTANT;
    }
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

static bool takes_a_type(const es_template *template)
{
    for (const es_enclosing_class *class = template->class; class; class = class->outer)
        if (has_type_parameter(&class->parameters))
            return true;
    return has_type_parameter(&template->parameters);
}

static void ask(reader *r, es_names *names, es_position name)
{
    es_name text = es_position_text(name);

    if (es_position_token(name)->kind == ES_TOKEN_WORD && strcmp(text, "operator") != 0 &&
        strcmp(text, "template") != 0 && es_map_add(r->arena, &r->asked, text))
        ES_PUSH(r->arena, names, text);
}

/* Goes by tokens, since libclang gives no name for a member of a dependent type. Too many names do no harm. */
static void read_asked_names(reader *r, CXCursor definition)
{
    es_span span = es_span_of(r->tu, es_cursor_start(definition), es_cursor_end(definition));

    for (uint32_t i = span.first; span.source && i + 2 <= span.last; i++) {
        const es_token *token = &span.source->tokens.items[i];
        es_position next = {span.source, i + 1};

        if (es_token_is(token, ".") || es_token_is(token, "->"))
            ask(r, es_token_is(&token[2], "(") ? &r->out.methods : &r->out.fields, next);
        else if (i >= 2 && es_token_is(token, "::") && es_token_is(&token[-2], "typename"))
            ask(r, &r->out.types, next);
    }
}

static void read_template(reader *r, CXCursor definition, es_location at)
{
    es_template template = {.at = at, .form = form_of(definition)};
    /* A member that is defined outside its class may name the class's parameters otherwise. */
    CXCursor function = template.form == ES_CALL_FREE ? definition : es_clang.getCanonicalCursor(definition);
    CXCursor scope = es_clang.getCursorLexicalParent(function);
    bool is_rvalue = es_clang.Type_getCXXRefQualifier(es_clang.getCursorType(function)) == CXRefQualifier_RValue;

    if (!es_cursor_is_class(scope))
        scope = es_cursor_scope(function);
    template.class = read_class(r, scope);
    template.name = es_cursor_spelling(function);
    if (es_cursor_declared_kind(function) == CXCursor_ConversionFunction)
        template.result = es_take_string(es_clang.getTypeSpelling(es_clang.getCursorResultType(function)));
    template.object =
        es_intern_printf("%s%s", es_clang.CXXMethod_isConst(function) ? "const " : "", is_rvalue ? "&&" : "&");
    template.is_internal = template.form != ES_CALL_FREE &&is_hidden(function);
    read_scopes(r, scope, &template);
    read_signature(r, function, &template);
    if (!takes_a_type(&template))
        return;
    read_asked_names(r, definition);
    ES_PUSH(r->arena, &r->out.all, template);
}

static enum CXChildVisitResult visit(CXCursor cursor, CXCursor parent, CXClientData data)
{
    reader *r = data;

    (void)parent;
    if (!es_clang.isDeclaration(cursor.kind) || !es_source_is_project(r->tu, cursor))
        return CXChildVisit_Continue;
    if (!es_cursor_is_function(cursor))
        return CXChildVisit_Recurse;
    es_location at = es_definition_place(r->tu, cursor);

    if (es_clang.isCursorDefinition(cursor) && es_cursor_is_pattern(cursor) &&
        es_map_get(&r->wanted, es_location_key(at)))
        read_template(r, cursor, at);
    return CXChildVisit_Continue;
}

es_templates es_templates_read(es_tu *tu)
{
    reader r = {.tu = tu, .arena = tu->scratch};

    ES_EACH(at, &tu->request->templates)
        es_map_add(r.arena, &r.wanted, es_location_key(*at));
    es_clang.visitChildren(es_clang.getTranslationUnitCursor(tu->unit), visit, &r);
    return r.out;
}
