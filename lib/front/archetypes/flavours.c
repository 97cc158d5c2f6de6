#include "front/archetypes/flavours.h"

#include "base/text.h"

/* A USR spells out the namespace of every template argument. */
es_flavour es_flavour_of(CXCursor declaration)
{
    static const char outer[] = "@N@esaudit@N@";
    CXString usr = es_clang.getCursorUSR(declaration);
    const char *name = strstr(es_clang.getCString(usr), outer);
    es_flavour found = ES_FLAVOUR_NONE;

    for (int flavour = ES_FLAVOUR_THROWING; name && flavour < ES_FLAVOUR_COUNT; flavour++) {
        const char *wanted = es_flavour_name((es_flavour)flavour);

        if (es_has_prefix(name + strlen(outer), wanted) && name[strlen(outer) + strlen(wanted)] == '@')
            found = (es_flavour)flavour;
    }
    es_clang.disposeString(usr);
    return found;
}
