#include "front/archetypes/asked.h"

#include "base/text.h"
#include "front/source/declarations.h"
#include "front/source/macros.h"
#include "front/source/source.h"

/* A trailing return type follows `->` too. */
static bool is_keyword(es_name word)
{
    static const char *const words[] = {"auto",     "bool",     "char",   "char8_t",  "char16_t", "char32_t",
                                        "const",    "decltype", "double", "float",    "int",      "long",
                                        "operator", "short",    "signed", "template", "typename", "unsigned",
                                        "void",     "volatile", "wchar_t"};

    for (size_t i = 0; i < ES_COUNT(words); i++)
        if (strcmp(word, words[i]) == 0)
            return true;
    return false;
}

static void ask(es_tu *tu, es_asked_names *asked, es_names *names, es_name name)
{
    if (!is_keyword(name) && !es_macro_exists(tu, name) && es_map_add(tu->scratch, &asked->all, name))
        ES_PUSH(tu->scratch, names, name);
}

typedef struct walk {
    es_tu *tu;
    es_asked_names *asked;
} walk;

static enum CXChildVisitResult note_undeclared(CXCursor cursor, CXCursor parent, CXClientData data)
{
    const walk *w = data;
    es_name name = cursor.kind == CXCursor_OverloadedDeclRef && parent.kind == CXCursor_DeclRefExpr
                       ? es_cursor_spelling(cursor)
                       : NULL;

    if (name && *name && !es_has_prefix(name, "operator") && !es_declarations_free_functions(w->tu, name).count &&
        !es_clang.getNumOverloadedDecls(cursor))
        ask(w->tu, w->asked, &w->asked->functions, name);
    return CXChildVisit_Recurse;
}

/* Goes by tokens, since libclang gives no name for a member of a dependent type. */
void es_asked_names_read(es_tu *tu, CXCursor definition, es_asked_names *asked)
{
    es_span span = es_span_of(tu, es_cursor_start(definition), es_cursor_end(definition));

    /* A range-for asks for these. */
    ask(tu, asked, &asked->methods, es_intern("begin"));
    ask(tu, asked, &asked->methods, es_intern("end"));
    for (uint32_t i = span.first; span.source && i + 2 <= span.last; i++) {
        const es_token *token = &span.source->tokens.items[i];
        es_name name = token[1].kind == ES_TOKEN_WORD ? es_position_text((es_position){span.source, i + 1}) : NULL;

        if (name && (es_token_is(token, ".") || es_token_is(token, "->")) && !es_token_is(&token[2], "::"))
            ask(tu, asked, es_token_is(&token[2], "(") ? &asked->methods : &asked->fields, name);
        else if (name && i >= 2 && es_token_is(token, "::") && es_token_is(&token[-2], "typename"))
            ask(tu, asked, &asked->types, name);
        else if (name && i && es_token_is(token, "::") && es_token_is(&token[2], "(") &&
                 !es_token_is(&token[-1], "std"))
            ask(tu, asked, &asked->statics, name);
    }
    es_clang.visitChildren(definition, note_undeclared, &(walk){tu, asked});
}
