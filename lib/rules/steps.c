#include "rules/steps.h"

#include "base/limits.h"

#include <ctype.h>

static const struct {
    const char *spelling;
    es_verb_group group;
    int fewest;
    int most;
} verbs[] = {
#define VERB_ROW(constant, spelling, group, fewest, most) {spelling, ES_GROUP_##group, fewest, most},
    ES_VERBS(VERB_ROW)
#undef VERB_ROW
};

es_verb_group es_verb_group_of(es_verb verb)
{
    return verbs[verb].group;
}

static bool parse_base(const char *word, es_step_operand *out)
{
    static const struct {
        const char *spelling;
        es_operand_base base;
        int index;
    } bases[] = {
        {"this", ES_OPERAND_THIS, 0},
        {"last", ES_OPERAND_ARGUMENT, -1},
        {"result", ES_OPERAND_RESULT, 0},
        {"it", ES_OPERAND_IT, 0},
        {"world", ES_OPERAND_WORLD, 0},
        {"null", ES_OPERAND_NUMBER, 0},
        {"empty", ES_OPERAND_NOTHING, 0},
        {"some", ES_OPERAND_SOME, 0},
        {"n", ES_OPERAND_SPARE, 0},
        {"npos", ES_OPERAND_NPOS, 0},
        {"alternative", ES_OPERAND_ALTERNATIVE, 0},
    };
    char *rest;

    for (size_t i = 0; i < ES_COUNT(bases); i++) {
        if (strcmp(word, bases[i].spelling) == 0) {
            out->base = bases[i].base;
            out->index = bases[i].index;
            return true;
        }
    }
    if (strncmp(word, "arg", 3) == 0 && isdigit((unsigned char)word[3])) {
        out->index = (int)strtol(word + 3, &rest, 10);
        out->base = strcmp(rest, "+") == 0 ? ES_OPERAND_ARGUMENTS : ES_OPERAND_ARGUMENT;
        return !*rest || out->base == ES_OPERAND_ARGUMENTS;
    }
    out->base = ES_OPERAND_NUMBER;
    out->index = (int)strtol(word, &rest, 10);
    return rest != word && !*rest;
}

static bool parse_operand(char *word, es_step_operand *out, es_error *err)
{
    static const char *const selectors[] = {
        [ES_SELECT_TARGET] = "target", [ES_SELECT_RANGE] = "range",  [ES_SELECT_ANY] = "any",
        [ES_SELECT_FIRST] = "front",   [ES_SELECT_LAST] = "back",    [ES_SELECT_END] = "end",
        [ES_SELECT_HELD] = "held",     [ES_SELECT_FIELD0] = "first", [ES_SELECT_FIELD1] = "second",
        [ES_SELECT_TAG] = "tag",       [ES_SELECT_STOP] = "stop",    [ES_SELECT_ROOM] = "room",
    };
    size_t length = strlen(word);
    char *position;

    if (length > 2 && word[0] == '"' && word[length - 1] == '"') {
        /* Operands are split at spaces, so a phrase is written with hyphens. */
        for (char *hyphen = strchr(word, '-'); hyphen; hyphen = strchr(hyphen, '-'))
            *hyphen = ' ';
        *out = (es_step_operand){.base = ES_OPERAND_WORD, .word = es_intern_n(word + 1, length - 2)};
        return true;
    }
    out->is_address = word[0] == '&';
    const char *part = strtok_r(word + out->is_address, ".", &position);
    if (!part || !parse_base(part, out))
        return es_error_set(err, "unknown operand \"%s\"", word);
    while ((part = strtok_r(NULL, ".", &position))) {
        size_t found = 0;

        while (found < ES_COUNT(selectors) && strcmp(part, selectors[found]) != 0)
            found++;
        if (found == ES_COUNT(selectors) || out->selector_count == ES_MOST_SELECTORS)
            return es_error_set(err, "unknown or surplus selector \".%s\"", part);
        out->selectors[out->selector_count++] = (es_selector)found;
    }
    return true;
}

static bool parse_step(const char *verb, char **position, es_step *out, es_error *err)
{
    size_t found = 0;
    char *word;

    while (found < ES_COUNT(verbs) && strcmp(verb, verbs[found].spelling) != 0)
        found++;
    if (found == ES_COUNT(verbs))
        return es_error_set(err, "unknown step \"%s\"", verb);
    out->verb = (es_verb)found;
    while ((word = strtok_r(NULL, " \n", position))) {
        if (out->operand_count == verbs[found].most)
            return es_error_set(err, "\"%s\" takes at most %d operands", verb, verbs[found].most);
        if (!parse_operand(word, &out->operands[out->operand_count++], err))
            return false;
    }
    if (out->operand_count < verbs[found].fewest)
        return es_error_set(err, "\"%s\" takes at least %d operands", verb, verbs[found].fewest);
    return true;
}

/* A condition without an `end` lasts to the end of the steps. */
static bool match_conditions(es_steps *all, es_error *err)
{
    es_step *open[ES_DEEPEST_MODEL_CONDITION];
    size_t depth = 0;

    for (uint32_t i = 0; i < all->steps.count; i++) {
        es_step *step = &all->steps.items[i];
        es_verb verb = step->verb;

        step->skip_to = all->steps.count;
        if (verb == ES_VERB_ELSE || verb == ES_VERB_END) {
            if (!depth)
                return es_error_set(err, "\"%s\" without a condition", verbs[verb].spelling);
            open[--depth]->skip_to = i + 1;
        }
        if (verbs[verb].group == ES_GROUP_CONDITION || verb == ES_VERB_ELSE) {
            if (depth == ES_DEEPEST_MODEL_CONDITION)
                return es_error_set(err, "conditions nest more than %d deep", ES_DEEPEST_MODEL_CONDITION);
            open[depth++] = step;
        }
    }
    return true;
}

bool es_steps_parse(es_arena *arena, const char *text, const es_steps **out, es_error *err)
{
    es_steps *all = ES_NEW(arena, es_steps);
    char *position;

    for (char *one = strtok_r(es_arena_strdup(arena, text), ";", &position); one;
         one = strtok_r(NULL, ";", &position)) {
        char *inside;
        const char *verb = strtok_r(one, " \n", &inside);
        es_step step = {0};

        if (!verb)
            continue;
        if (!parse_step(verb, &inside, &step, err))
            return false;
        ES_PUSH(arena, &all->steps, step);
    }
    if (!match_conditions(all, err))
        return false;
    *out = all;
    return true;
}
