/* Lays out scalars and plain classes with natural alignment. */
#include "analysis/query/layout.h"

typedef struct layout {
    int64_t size, alignment;
} layout;

static layout layout_of(const es_analysis *analysis, const es_type *type);

static int64_t rounded_up(int64_t size, int64_t alignment)
{
    return (size + alignment - 1) / alignment * alignment;
}

static layout class_layout(const es_analysis *analysis, const es_type *type)
{
    layout whole = {0, 1};

    if (!type->is_complete || type->is_modelled || type->is_polymorphic || type->bases.count)
        return whole;
    ES_EACH(field, &type->fields) {
        layout part = layout_of(analysis, es_type_of(analysis, field->type));
        int64_t end = part.size + (type->is_union ? 0 : rounded_up(whole.size, part.alignment));

        if (!part.size || field->width)
            return (layout){0, 1};
        whole.size = end > whole.size ? end : whole.size;
        whole.alignment = part.alignment > whole.alignment ? part.alignment : whole.alignment;
    }
    whole.size = rounded_up(whole.size, whole.alignment);
    return whole;
}

static int64_t scalar_size(const es_type *type)
{
    switch (type->kind) {
    case ES_TYPE_BOOL:
        return 1;
    case ES_TYPE_INTEGER:
    case ES_TYPE_ENUM:
        return type->bits / 8;
    case ES_TYPE_FLOAT:
        return strcmp(type->name, "float") == 0 ? 4 : strcmp(type->name, "double") == 0 ? 8 : 0;
    case ES_TYPE_POINTER:
        return 8;
    default:
        return 0;
    }
}

static layout layout_of(const es_analysis *analysis, const es_type *type)
{
    if (type && type->kind == ES_TYPE_CLASS)
        return class_layout(analysis, type);
    int64_t size = type ? scalar_size(type) : 0;

    return (layout){size, size ? size : 1};
}

int64_t es_size_in_bytes(const es_analysis *analysis, const es_type *type)
{
    return layout_of(analysis, type).size;
}
