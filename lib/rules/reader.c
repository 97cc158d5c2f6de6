#include "rules/reader.h"

#include "base/buffer.h"
#include "base/digest.h"
#include "base/limits.h"
#include "base/spelling.h"
#include "rules/pattern.h"
#include "rules/private.h"

#include <assert.h>

bool es_reader_locate(es_reader *reader, const es_yaml *node)
{
    return es_error_wrap(reader->err, "%s:%u", reader->path, node->line);
}

bool es_reader_fail(es_reader *reader, const es_yaml *node, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    es_error_set(reader->err, "%s", es_arena_vprintf(reader->arena, format, arguments));
    va_end(arguments);
    return es_reader_locate(reader, node);
}

static const char *join_words(es_arena *arena, const es_strings *words)
{
    es_buffer list = {0};

    for (uint32_t i = 0; i < words->count; i++)
        es_buffer_printf(&list, "%s%s", i == 0 ? "" : i + 1 == words->count ? " or " : ", ", words->items[i]);
    return es_buffer_finish(&list, arena);
}

bool es_reader_fail_unknown(es_reader *reader, const es_yaml *node, const char *what, const char *context,
                            const es_strings *valid)
{
    const char *nearest = es_nearest_spelling(node->text, valid->items, valid->count);
    const char *advice = "";

    if (nearest)
        advice = es_arena_printf(reader->arena, "; did you mean \"%s\"?", nearest);
    else if (valid->count)
        advice = es_arena_printf(reader->arena, "; expected %s", join_words(reader->arena, valid));
    return es_reader_fail(reader, node, "unknown %s \"%.200s\"%s%s", what, node->text, context, advice);
}

es_origin es_reader_origin(const es_reader *reader, const es_yaml *node)
{
    return (es_origin){.at = {reader->file, node->line, node->column}, .is_standard = reader->is_standard};
}

static const char *describe(const es_yaml *node)
{
    switch (node->kind) {
    case ES_YAML_TEXT:
        return *node->text ? "a text" : "an empty text";
    case ES_YAML_LIST:
        return "a list";
    case ES_YAML_MAPPING:
        return "a mapping";
    case ES_YAML_NULL:
        break;
    }
    return "nothing";
}

static bool expect_text(es_reader *reader, const es_key *key, const es_yaml *value, const char *wanted)
{
    if (value->kind == ES_YAML_TEXT && *value->text)
        return true;
    return es_reader_fail(reader, value, "\"%s\" needs %s, but has %s", key->name, wanted, describe(value));
}

bool es_reader_expect_mapping(es_reader *reader, const es_key *key, const es_yaml *value)
{
    if (value->kind == ES_YAML_MAPPING || value->kind == ES_YAML_NULL)
        return true;
    return es_reader_fail(reader, value, "\"%s\" needs a mapping, but has %s", key->name, describe(value));
}

bool es_read_each(es_reader *reader, const es_key *key, const es_yaml *value, void *field, es_value_reader *read)
{
    if (value->kind != ES_YAML_LIST)
        return value->kind == ES_YAML_NULL || read(reader, key, value, field);
    ES_EACH(item, &value->children)
        if (!read(reader, key, *item, field))
            return false;
    return true;
}

bool es_read_text(es_reader *reader, const es_key *key, const es_yaml *value, void *field)
{
    if (!expect_text(reader, key, value, "a text"))
        return false;
    *(const char **)field = es_arena_strdup(reader->arena, value->text);
    return true;
}

static bool append_text(es_reader *reader, const es_key *key, const es_yaml *value, void *field)
{
    const char *text = NULL;

    if (!es_read_text(reader, key, value, &text))
        return false;
    ES_PUSH(reader->arena, (es_strings *)field, text);
    return true;
}

bool es_read_texts(es_reader *reader, const es_key *key, const es_yaml *value, void *field)
{
    return es_read_each(reader, key, value, field, append_text);
}

bool es_read_choice(es_reader *reader, const es_key *key, const es_yaml *value, void *field)
{
    es_strings words = {0};

    for (const es_choice *choice = key->choices; choice->word; choice++) {
        if (value->kind != ES_YAML_TEXT || strcmp(value->text, choice->word) != 0)
            continue;
        assert(key->size == sizeof(bool) || key->size == sizeof choice->value);
        if (key->size == sizeof(bool))
            *(bool *)field = choice->value;
        else
            memcpy(field, &choice->value, sizeof choice->value);
        return true;
    }
    for (const es_choice *choice = key->choices; choice->word; choice++)
        ES_PUSH(reader->arena, &words, choice->word);
    return expect_text(reader, key, value, join_words(reader->arena, &words)) &&
           es_reader_fail_unknown(reader, value, "value", es_arena_printf(reader->arena, " for \"%s\"", key->name),
                                  &words);
}

/* `log::*` is a valid pattern that matches no name, and `*::size` is no pattern: both were meant as globs. */
static bool refuse_glob(es_reader *reader, const es_yaml *value)
{
    const char *text = value->text;
    es_buffer mended = {0};
    bool is_glob = text[0] == '*' || strstr(text, "::*");

    if (!is_glob)
        return true;
    for (size_t i = 0; text[i]; i++) {
        if (text[i] == '*' && (i == 0 || text[i - 1] == ':'))
            es_buffer_putc(&mended, '.');
        es_buffer_putc(&mended, text[i]);
    }
    return es_reader_fail(reader, value,
                          "bad pattern \"%.200s\": it is a regular expression, not a glob; did you mean \"%.200s\"?",
                          text, es_buffer_finish(&mended, reader->arena));
}

bool es_read_pattern(es_reader *reader, const es_key *key, const es_yaml *value, void *field)
{
    if (!expect_text(reader, key, value, "a pattern"))
        return false;
    es_pattern *pattern = es_pattern_new(reader->arena, value->text, es_reader_origin(reader, value).at);

    ES_PUSH(reader->arena, &reader->rules->private_->patterns, pattern);
    *(es_pattern **)field = pattern;
    if (reader->is_built_in) /* The tests compile these; a run compiles the few that it needs. */
        return true;
    if (!refuse_glob(reader, value))
        return false;
    if (!es_pattern_compile(pattern, reader->err))
        return es_reader_locate(reader, value);
    reader->rules->private_->compiled_bytes += es_pattern_size(pattern);
    return reader->rules->private_->compiled_bytes <= (size_t)ES_MOST_PATTERN_MIB << 20 ||
           es_reader_fail(reader, value, "the patterns take more than %d MiB once compiled", ES_MOST_PATTERN_MIB);
}

static bool append_pattern(es_reader *reader, const es_key *key, const es_yaml *value, void *field)
{
    es_pattern *pattern = NULL;

    if (!es_read_pattern(reader, key, value, &pattern))
        return false;
    ES_PUSH(reader->arena, (es_patterns *)field, pattern);
    return true;
}

bool es_read_patterns(es_reader *reader, const es_key *key, const es_yaml *value, void *field)
{
    return es_read_each(reader, key, value, field, append_pattern);
}

static bool is_allowed(const es_reader *reader, const es_key *key)
{
    return reader->is_built_in || !key->is_built_in_only;
}

static es_strings names_of_keys(es_reader *reader, const es_schema *record)
{
    es_strings names = {0};

    for (const es_key *key = record->keys; key->name; key++)
        if (is_allowed(reader, key))
            ES_PUSH(reader->arena, &names, key->name);
    return names;
}

static bool check_key(es_reader *reader, const es_schema *record, const es_yaml *name)
{
    for (const es_key *key = record->keys; key->name; key++)
        if (strcmp(key->name, name->text) == 0)
            return is_allowed(reader, key) ||
                   es_reader_fail(reader, name, "\"%s\" is allowed in built-in packs only", key->name);
    es_strings names = names_of_keys(reader, record);
    return es_reader_fail_unknown(reader, name, "key", es_arena_printf(reader->arena, " in %s", record->noun), &names);
}

bool es_read_record(es_reader *reader, const es_schema *record, const es_yaml *mapping, void *out)
{
    if (mapping->kind != ES_YAML_MAPPING) {
        if (record->may_be_bare)
            return record->keys->read(reader, record->keys, mapping, (char *)out + record->keys->offset);
        es_strings names = names_of_keys(reader, record);
        return es_reader_fail(reader, mapping, "%s must be a mapping (key: value), but is %s; a key is one of %s",
                              record->noun, describe(mapping), join_words(reader->arena, &names));
    }
    /* Unknown keys come first: a key that seems to be missing is usually misspelt. */
    for (uint32_t i = 0; i < mapping->children.count; i += 2)
        if (!check_key(reader, record, mapping->children.items[i]))
            return false;
    for (const es_key *key = record->keys; key->name; key++) {
        const es_yaml *value = es_document_find(mapping, key->name);

        if (!value && key->is_required)
            return es_reader_fail(reader, mapping, "%s needs the key \"%s\"", record->noun, key->name);
        if (value && !key->read(reader, key, value, (char *)out + key->offset))
            return false;
    }
    return !record->check || record->check(reader, mapping, out);
}

static es_origin register_origin(es_reader *reader, const es_key *key, const es_yaml *rule)
{
    es_origin *origin = ES_NEW(reader->arena, es_origin);

    *origin = es_reader_origin(reader, rule);
    origin->digest =
        es_document_digest(es_digest_text(es_digest_text(reader->is_standard, reader->file), key->name), rule) | 1;
    es_map_put_id(reader->arena, &reader->rules->origins, origin->digest, origin);
    return *origin;
}

static bool append_rule(es_reader *reader, const es_key *key, const es_yaml *value, void *field)
{
    size_t size = key->record->size;
    ES_ARRAY(char) list; /* All ES_ARRAY types have the same layout. */

    memcpy(&list, field, sizeof list);
    list.items = es_array_grow(reader->arena, list.items, list.count, &list.room, size);
    void *rule = list.items + list.count * size;
    *(es_origin *)rule = register_origin(reader, key, value);
    if (!es_read_record(reader, key->record, value, rule))
        return false;
    list.count++;
    memcpy(field, &list, sizeof list);
    return true;
}

static bool read_flag(es_reader *reader, const es_key *key, const es_yaml *value, void *field)
{
    unsigned flag = 0;

    if (!es_read_choice(reader, key, value, &flag))
        return false;
    *(unsigned *)field |= flag;
    return true;
}

bool es_read_flags(es_reader *reader, const es_key *key, const es_yaml *value, void *field)
{
    return es_read_each(reader, key, value, field, read_flag);
}

bool es_read_rules(es_reader *reader, const es_key *key, const es_yaml *value, void *field)
{
    return es_read_each(reader, key, value, field, append_rule);
}
