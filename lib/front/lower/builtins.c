/* Calls that are lowered inline: builtins with a meaning of their own, and the library's casts such as std::move.
 * Other builtins are treated as extern "C" functions. */
#include "front/lower/lowering.h"
#include "front/semantics/constants.h"

typedef enum meaning {
    FIRST_VALUE, /* its first argument; the others are hints */
    FIRST_ADDRESS,
    NOTHING,
    UNREACHABLE,
    CONSTANT, /* its arguments are not evaluated */
    ALLOCATE,
    FREE,
} meaning;

static const struct {
    const char *name;
    meaning meaning;
} builtins[] = {
    {"__builtin_expect", FIRST_VALUE},
    {"__builtin_expect_with_probability", FIRST_VALUE},
    {"__builtin_unpredictable", FIRST_VALUE},
    {"__builtin_launder", FIRST_VALUE},
    {"__builtin_assume_aligned", FIRST_VALUE},
    {"__builtin_addressof", FIRST_ADDRESS},
    {"__builtin_assume", NOTHING},
    {"__assume", NOTHING},
    {"__builtin_unreachable", UNREACHABLE},
    {"__builtin_constant_p", CONSTANT},
    {"__builtin_classify_type", CONSTANT},
    {"__builtin_object_size", CONSTANT},
    {"__builtin_dynamic_object_size", CONSTANT},
    {"__builtin_is_constant_evaluated", CONSTANT},
    {"__builtin_operator_new", ALLOCATE},
    {"__builtin_operator_delete", FREE},
};

/* The first argument's value, after the effects of the rest. */
static es_register first_value(es_builder *b, es_cursors arguments)
{
    es_register value = es_lower_value(b, arguments.items[0]);

    for (uint32_t i = 1; i < arguments.count; i++)
        es_lower_effects(b, arguments.items[i]);
    return value;
}

static es_lowered lower_meaning(es_builder *b, meaning what, CXCursor call, es_cursors arguments)
{
    es_typed type = es_typed_of(b, call);
    es_instruction allocate = {.op = ES_OP_ALLOCATE, .type = es_entity_plain_type(b->entities, "void")->key};
    int64_t constant;

    switch (what) {
    case FIRST_VALUE:
        return es_lowered_value(first_value(b, arguments));
    case FIRST_ADDRESS:
        return es_lowered_value(es_lower_place(b, arguments.items[0], false));
    case NOTHING:
        break;
    case UNREACHABLE:
        es_build_exit(b, (es_exit){.kind = ES_EXIT_UNREACHABLE});
        break;
    case CONSTANT:
        return es_lowered_value(es_syntax_fold(b, call, &constant) ? es_build_constant(b, type.key, constant)
                                                                   : es_build_opaque(b, type.key, 0));
    case ALLOCATE:
        first_value(b, arguments);
        allocate.allocate.is_nothrow =
            es_typed_is_named(b, es_typed_of(b, arguments.items[arguments.count - 1]), "std::nothrow_t");
        return es_lowered_value(es_build_value(b, allocate));
    case FREE:
        es_build_effect(b, (es_instruction){.op = ES_OP_FREE, .operand = first_value(b, arguments)});
        break;
    }
    return es_lowered_value(0);
}

bool es_lower_builtin(es_builder *b, CXCursor call, CXCursor function, es_lowered *out)
{
    es_cursors arguments = es_syntax_arguments(b, call);
    es_name name = es_cursor_spelling(function);

    if (arguments.count == 1 && es_syntax_is_cast_function(function)) {
        CXType type = es_cursor_type(function);
        es_typed parameter = es_typed_from(b, es_clang.getArgType(type, 0));

        out->value = es_lower_scalar(b, parameter, arguments.items[0], false);
        out->is_place = es_typed_is_reference(es_typed_from(b, es_clang.getResultType(type)));
        return true;
    }
    if (es_typed_is_integral(es_typed_of(b, call)) && es_function_is_consteval(b->entities->sema, function)) {
        *out = lower_meaning(b, CONSTANT, call, arguments);
        return true;
    }
    for (size_t i = 0; name[0] == '_' && i < ES_COUNT(builtins); i++) {
        meaning what = builtins[i].meaning;

        if (strcmp(name, builtins[i].name) == 0 && (arguments.count || what == UNREACHABLE || what == CONSTANT)) {
            *out = lower_meaning(b, what, call, arguments);
            return true;
        }
    }
    return false;
}
