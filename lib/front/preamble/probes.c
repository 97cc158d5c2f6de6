#include "front/preamble/probes.h"

#include "base/buffer.h"
#include "front/source/manifest.h"

static es_name spell(CXType type)
{
    return es_take_string(es_clang.getTypeSpelling(es_clang.getCanonicalType(type)));
}

static void put_conversion(es_buffer *out, CXCursor function)
{
    CXType type = es_cursor_type(function);
    bool takes_rvalue = es_clang.Type_getCXXRefQualifier(type) == CXRefQualifier_RValue;

    es_buffer_printf(out, "auto probe(%s %s &%s c, char (*)[__LINE__]) -> ",
                     spell(es_cursor_type(es_cursor_scope(function))),
                     es_clang.CXXMethod_isConst(function) ? "const" : "", takes_rvalue ? "&" : "");
    es_buffer_printf(out, "decltype(static_cast<decltype(c)>(c).operator __typeof__(%s)());\n",
                     spell(es_clang.getResultType(type)));
}

static void put_constructor(es_buffer *out, CXCursor function)
{
    CXType type = es_cursor_type(function);
    int count = es_clang.getNumArgTypes(type);

    es_buffer_puts(out, "auto probe(");
    for (int i = 0; i < count; i++)
        es_buffer_printf(out, "__typeof__(%s) a%d, ", spell(es_clang.getArgType(type, (unsigned)i)), i);
    es_buffer_printf(out, "char (*)[__LINE__]) -> decltype(%s(", spell(es_cursor_type(es_cursor_scope(function))));
    for (int i = 0; i < count; i++)
        es_buffer_printf(out, "%sstatic_cast<decltype(a%d) &&>(a%d)", i ? ", " : "", i, i);
    es_buffer_puts(out, "));\n");
}

/* The last parameter keeps the probes apart. */
const char *es_probes_write(es_arena *arena, const es_cursors *functions)
{
    es_buffer out = {0};

    es_buffer_puts(&out, "\n\nnamespace " ES_PROBES_NAMESPACE " {\n");
    ES_EACH(function, functions)
        (function->kind == CXCursor_Constructor ? put_constructor : put_conversion)(&out, *function);
    es_buffer_puts(&out, "}\n");
    return es_buffer_finish(&out, arena);
}
