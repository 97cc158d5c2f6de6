#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for strcasestr */
#include "front/archetypes/parameters.h"

#include "base/buffer.h"
#include "base/lexer.h"

#include <ctype.h>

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
        if (es_cursor_type(cursor).kind == CXType_Bool)
            parameter.purpose = is_chosen ? ES_PURPOSE_FLAG : ES_PURPOSE_CONSTANT;
        else
            parameter.purpose = es_type_is_integral(es_cursor_type(cursor)) ? ES_PURPOSE_NUMBER : ES_PURPOSE_CONSTANT;
    }
    return parameter;
}

es_template_parameters es_parameters_read(es_arena *arena, CXCursor pattern)
{
    es_cursors children = es_cursor_is_template(pattern) || pattern.kind == CXCursor_TypeAliasTemplateDecl
                              ? es_children(arena, pattern)
                              : (es_cursors){0};
    es_template_parameters parameters = {0};

    ES_EACH(child, &children)
        if (child->kind == CXCursor_TemplateTypeParameter || child->kind == CXCursor_NonTypeTemplateParameter ||
            child->kind == CXCursor_TemplateTemplateParameter)
            ES_PUSH(arena, &parameters, read_parameter(*child));
    return parameters;
}

es_strings es_written_arguments(es_arena *arena, const char *type)
{
    es_tokens tokens = es_lex(arena, type, strlen(type));
    es_strings arguments = {0};
    es_buffer argument = {0};
    int depth = 0;

    ES_EACH(token, &tokens) {
        depth -= es_token_is(token, ">");
        if ((depth == 1 && es_token_is(token, ",")) || (!depth && argument.size))
            ES_PUSH(arena, &arguments, es_intern_buffer(&argument));
        else if (depth)
            es_buffer_printf(&argument, "%s%.*s", argument.size ? " " : "", (int)token->length, token->text);
        if (!depth && arguments.count)
            break;
        depth += es_token_is(token, "<");
    }
    es_buffer_free(&argument);
    return arguments;
}

/* `text` with the parameters of a class replaced by its arguments. */
static const char *substituted(es_arena *arena, const char *text, const es_template_parameters *parameters,
                               const es_strings *arguments)
{
    es_tokens tokens = es_lex(arena, text, strlen(text));
    es_buffer out = {0};

    ES_EACH(token, &tokens) {
        const char *word = es_intern_n(token->text, token->length);

        for (uint32_t i = 0; i < parameters->count && i < arguments->count; i++)
            word = es_token_is(token, parameters->items[i].name) ? arguments->items[i] : word;
        es_buffer_printf(&out, "%s ", word);
    }
    return es_buffer_finish(&out, arena);
}

void es_parameters_adopt_from_alias(es_arena *arena, CXCursor alias, es_template_parameters *own)
{
    es_template_parameters theirs = es_parameters_read(arena, alias);
    CXType target = es_clang.getTypedefDeclUnderlyingType(es_cursor_child(alias, CXCursor_TypeAliasDecl));
    es_strings arguments = es_written_arguments(arena, es_take_string(es_clang.getTypeSpelling(target)));
    es_strings renamed = {0};

    ES_EACH(source, &theirs) {
        es_name name = source->name;

        for (uint32_t i = 0; i < own->count && i < arguments.count; i++)
            name = arguments.items[i] == source->name ? own->items[i].name : name;
        ES_PUSH(arena, &renamed, name);
    }
    for (uint32_t i = 0; i < own->count && i < arguments.count; i++) {
        es_template_parameter *parameter = &own->items[i];
        es_template_parameter source = {.purpose = ES_PURPOSE_DEFAULTED, .fallback = arguments.items[i]};

        ES_EACH(each, &theirs)
            source = each->name == arguments.items[i] ? *each : source;
        if (parameter->fallback || (parameter->type && parameter->purpose == ES_PURPOSE_FLAG))
            continue;
        parameter->purpose = parameter->type ? parameter->purpose : source.purpose;
        parameter->fallback = source.fallback ? substituted(arena, source.fallback, &theirs, &renamed) : NULL;
    }
}

void es_parameters_adopt_from_class(es_arena *arena, CXType type, const char *spelled, es_template_parameters *own)
{
    CXCursor class = es_clang.getTypeDeclaration(es_clang.getNonReferenceType(type));
    es_template_parameters theirs = class.kind == CXCursor_ClassTemplate
                                        ? es_parameters_read(arena, es_cursor_best(class))
                                        : (es_template_parameters){0};
    es_strings arguments = es_written_arguments(arena, spelled);

    for (uint32_t i = 0; i < theirs.count && i < arguments.count; i++) {
        const es_template_parameter *source = &theirs.items[i];

        ES_EACH(parameter, own) {
            if (parameter->name != arguments.items[i] || source->purpose == ES_PURPOSE_UNKNOWN ||
                !parameter->type != !source->type)
                continue;
            parameter->purpose = source->purpose;
            parameter->fallback = source->fallback ? substituted(arena, source->fallback, &theirs, &arguments) : NULL;
        }
    }
}
