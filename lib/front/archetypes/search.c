/* Each round parses some drivers over the unit's precompiled text, and their errors tell what to try next. First the
 * arguments of a template's class are guessed. Then the template gets the likeliest guess in every flavour. If that
 * fails, the other guesses are tried in one flavour, and the first that compiles is tried in the rest. Internal
 * templates get drivers only if no other driver has reached them. */
#include "front/archetypes/search.h"

#include "base/limits.h"
#include "front/archetypes/drivers.h"
#include "front/archetypes/flavours.h"
#include "front/archetypes/trial.h"
#include "front/parse/impersonation.h"
#include "front/parse/invocation.h"
#include "front/source/source.h"

typedef enum stage { WAITING, KNOWN_CLASSES, CLASS_GUESSES, FIRST_GUESS, OTHER_GUESSES, SETTLED } stage;

typedef struct attempt {
    es_driver_choice choice;
    es_driver *driver;
} attempt;

typedef struct subject {
    const es_template *pattern;
    stage stage;
    es_driver_choice for_class; /* the first with which its class has compiled */
    ES_ARRAY(attempt) attempts; /* of the current stage */
} subject;

typedef struct search {
    es_tu *tu;
    es_tu trying; /* the parse that each round renews */
    es_clang_arguments given;
    es_templates templates;
    ES_ARRAY(subject) subjects;
    es_map by_text;
    es_drivers next; /* for the next round */
    es_reached reached;
} search;

/* ---- Parsing ---- */

/* The result is valid until the next call. */
static struct CXUnsavedFile *files_for(search *s, const es_drivers *drivers)
{
    es_buffer text = {0};

    es_buffer_puts(&text, "#include \"" ES_ARCHETYPES_FILE "\"\n");
    es_driver_write_members(&text, &s->templates.asked);
    for (uint32_t i = 0; i < drivers->count; i++)
        es_driver_write(&text, drivers->items[i]->text, i);
    size_t size = text.size;

    s->given.unsaved.items[s->given.unsaved.count - 1] =
        (struct CXUnsavedFile){ES_DRIVERS_FILE, es_buffer_finish(&text, s->tu->scratch), size};
    return s->given.unsaved.items;
}

static void prepare(search *s, bool may_impersonate)
{
    es_arena *arena = s->tu->scratch;
    const char *more[] = {"-xc++",
                          "-fno-access-control",
                          "-ftemplate-backtrace-limit=0",
                          "-fno-spell-checking",
                          "-fpch-instantiate-templates",
                          "-Xclang",
                          "-include",
                          "-Xclang",
                          s->tu->request->file};

    s->given = es_invocation_make(s->tu, may_impersonate);
    for (size_t i = 0; i < ES_COUNT(more); i++)
        ES_PUSH(arena, &s->given.arguments, more[i]);
    ES_PUSH(arena, &s->given.unsaved,
            (struct CXUnsavedFile){ES_ARCHETYPES_FILE, es_archetypes_text, strlen(es_archetypes_text)});
    ES_PUSH(arena, &s->given.unsaved, (struct CXUnsavedFile){0});
}

static bool parse(search *s, es_tu *tu, const es_drivers *drivers, unsigned options)
{
    if (tu->unit)
        es_clang.disposeTranslationUnit(tu->unit);
    tu->unit = NULL;
    tu->sources = (es_map){0};
    return es_clang.parseTranslationUnit2(tu->clang_index, ES_DRIVERS_FILE, s->given.arguments.items,
                                          (int)s->given.arguments.count, files_for(s, drivers), s->given.unsaved.count,
                                          options, &tu->unit) == CXError_Success;
}

static bool compiles(search *s, bool may_impersonate)
{
    do {
        prepare(s, may_impersonate);
        if (!parse(s, &s->trying, &(es_drivers){0},
                   CXTranslationUnit_KeepGoing | CXTranslationUnit_PrecompiledPreamble |
                       CXTranslationUnit_CreatePreambleOnFirstParse))
            return false;
    } while (may_impersonate && es_impersonation_exempt(s->tu, s->trying.unit));
    return !es_invocation_has_errors(s->trying.unit);
}

/* As es_parse_unit does, this gives up impersonating the unit's compiler if that brings errors. */
static bool start_trying(search *s)
{
    CXIndexOptions options = {.Size = sizeof options, .StorePreamblesInMemory = 1};

    s->trying = *s->tu;
    s->trying.clang_index = es_clang.createIndexWithOptions(&options);
    return compiles(s, true) || compiles(s, false);
}

static es_trial_result try_out(search *s, const es_drivers *drivers)
{
    s->trying.sources = (es_map){0};
    if (es_clang.reparseTranslationUnit(s->trying.unit, s->given.unsaved.count, files_for(s, drivers), 0) != 0) {
        ES_EACH(driver, drivers)
            (*driver)->status = ES_DRIVER_FAILED;
        return ES_TRIAL_UNEXPLAINED;
    }
    return es_trial_read(&s->trying, drivers, &s->reached);
}

/* ---- What to try ---- */

static es_driver *driver_for(search *s, es_name text, const es_template *pattern, es_driver *class, es_flavour flavour)
{
    es_driver *driver = es_map_ensure(s->tu->scratch, es_map_ensure(s->tu->scratch, &s->by_text, text, sizeof(es_map)),
                                      pattern ? (const void *)pattern : text, sizeof *driver);

    if (driver->text)
        return driver;
    *driver = (es_driver){text, pattern, class, flavour, ES_DRIVER_UNTRIED};
    if (class && class->status == ES_DRIVER_FAILED)
        driver->status = ES_DRIVER_FAILED;
    else
        ES_PUSH(s->tu->scratch, &s->next, driver);
    return driver;
}

static es_driver *class_driver(search *s, const es_template *pattern, es_driver_choice choice)
{
    es_name text = es_driver_class(pattern, choice);

    return text ? driver_for(s, text, NULL, NULL, choice.flavour) : NULL;
}

/* A class that refuses a mix gets the usual one, so that its members are still tried with the rest of that mix. */
static void attempt_with(search *s, subject *which, es_driver_choice choice)
{
    es_driver *class = class_driver(s, which->pattern, choice);

    if (class && class->status == ES_DRIVER_FAILED) {
        choice.class_mix = ES_MIX_USUAL;
        class = class_driver(s, which->pattern, choice);
    }
    es_name text = es_driver_call(which->pattern, choice);

    if (choice.flavour == ES_FLAVOUR_THROWING || choice.flavour == ES_FLAVOUR_NOTHROW || es_driver_has_element(text))
        ES_PUSH(s->tu->scratch, &which->attempts,
                (attempt){choice, driver_for(s, text, which->pattern, class, choice.flavour)});
}

static bool has_number(const es_template_parameters *parameters)
{
    ES_EACH(parameter, parameters)
        if (parameter->purpose == ES_PURPOSE_NUMBER)
            return true;
    return false;
}

/* Each driver costs as much as the others, so not all choices are tried. */
static bool is_worth_trying(const es_template *pattern, es_driver_choice choice)
{
    /* The last mix only tries the edge of a size. */
    if (choice.class_mix == choice.mix)
        return choice.mix != ES_MIX_EMPTY || choice.flavour == ES_FLAVOUR_THROWING;
    if (choice.class_mix == ES_MIX_EMPTY)
        return false;
    /* A function's number may have to be more or less than its class's. Its other choices meet each of the class's in
     * two flavours: one where moves throw, and one where they do not. */
    return has_number(&pattern->parameters) ||
           (pattern->class && choice.mix != ES_MIX_EMPTY &&
            (choice.flavour == ES_FLAVOUR_THROWING || choice.flavour == ES_FLAVOUR_NOTHROW_MOVE));
}

static void try_all_flavours(search *s, subject *which, es_driver_choice choice)
{
    which->attempts.count = 0;
    for (int flavour = ES_FLAVOUR_THROWING; flavour < ES_FLAVOUR_COUNT; flavour++) {
        for (int mixes = 0; mixes < ES_MIX_COUNT * ES_MIX_COUNT; mixes++) {
            choice.flavour = (es_flavour)flavour;
            choice.class_mix = (es_mix)(mixes / ES_MIX_COUNT);
            choice.mix = (es_mix)(mixes % ES_MIX_COUNT);
            if (is_worth_trying(which->pattern, choice))
                attempt_with(s, which, choice);
        }
    }
}

/* The arguments of an internal class are hard to guess, but its users have shown them. */
static void try_known_classes(search *s, subject *which)
{
    es_class_instances instances = es_reached_instances(&s->reached, which->pattern);

    for (uint32_t i = 0; which->pattern->is_internal && i < instances.count; i++)
        for (int mix = 0; mix < ES_MIX_EMPTY; mix++)
            attempt_with(
                s, which,
                (es_driver_choice){instances.items[i]->flavour, ES_MIX_USUAL, (es_mix)mix, 0, 0, instances.items[i]});
}

static void try_class_guesses(search *s, subject *which)
{
    which->attempts.count = 0;
    for (int guess = 0; which->pattern->class && guess < ES_CLASS_GUESSES; guess++) {
        for (int flavour = ES_FLAVOUR_THROWING; flavour < ES_FLAVOUR_COUNT; flavour++) {
            es_driver_choice choice = {(es_flavour)flavour, ES_MIX_USUAL, ES_MIX_USUAL, (uint8_t)guess, 0, NULL};

            ES_PUSH(s->tu->scratch, &which->attempts, (attempt){choice, class_driver(s, which->pattern, choice)});
            for (int mix = 0; !guess && mix < ES_MIX_COUNT; mix++) {
                choice.class_mix = (es_mix)mix;
                class_driver(s, which->pattern, choice);
            }
        }
    }
}

/* A member that no argument of its own helps may need more of the class's arguments. */
static void try_other_guesses(search *s, subject *which)
{
    which->attempts.count = 0;
    for (int guess = 1; guess < ES_FUNCTION_GUESSES + ES_CLASS_GUESSES; guess++) {
        es_driver_choice choice = which->for_class;

        if (guess < ES_FUNCTION_GUESSES)
            choice.function_guess = (uint8_t)guess;
        else if ((choice.class_guess = (uint8_t)(guess - ES_FUNCTION_GUESSES)) <= which->for_class.class_guess)
            continue;
        for (int mix = ES_MIX_MODEST; mix <= ES_MIX_RICH; mix++) {
            choice.class_mix = choice.mix = (es_mix)mix;
            attempt_with(s, which, choice);
        }
    }
}

static const attempt *first_passed(const subject *which)
{
    ES_EACH(each, &which->attempts)
        if (each->driver->status == ES_DRIVER_PASSED)
            return each;
    return NULL;
}

static void advance(search *s, subject *which, bool takes_internal)
{
    const attempt *passed = first_passed(which);

    if (which->stage == WAITING) {
        if (which->pattern->is_internal && (!takes_internal || es_reached_has(&s->reached, which->pattern)))
            return;
        try_known_classes(s, which);
        which->stage = KNOWN_CLASSES;
    } else if (which->stage == KNOWN_CLASSES && !passed) {
        try_class_guesses(s, which);
        which->stage = CLASS_GUESSES;
    } else if (which->stage == CLASS_GUESSES) {
        bool has_class = passed || !which->pattern->class;

        which->for_class = passed ? passed->choice : (es_driver_choice){.flavour = ES_FLAVOUR_THROWING};
        if (has_class)
            try_all_flavours(s, which, which->for_class);
        which->stage = has_class ? FIRST_GUESS : SETTLED;
    } else if (which->stage == FIRST_GUESS && !passed) {
        try_other_guesses(s, which);
        which->stage = OTHER_GUESSES;
    } else {
        if (which->stage == OTHER_GUESSES && passed)
            try_all_flavours(s, which, passed->choice);
        which->stage = SETTLED;
    }
}

/* Runs rounds until no template has anything left to try. */
static void settle(search *s, bool takes_internal)
{
    for (bool has_advanced = true; has_advanced;) {
        has_advanced = false;
        ES_EACH(which, &s->subjects) {
            stage before = which->stage;

            advance(s, which, takes_internal);
            has_advanced |= which->stage != before;
        }
        if (s->next.count)
            try_out(s, &s->next);
        s->next = (es_drivers){0};
    }
}

/* ---- The last parse ---- */

static es_drivers passed_drivers(search *s)
{
    es_drivers passed = {0};
    es_map listed = {0};

    ES_EACH(which, &s->subjects) {
        ES_EACH(each, &which->attempts) {
            es_driver *both[] = {each->driver->class, each->driver};

            for (size_t i = 0; each->driver->status == ES_DRIVER_PASSED && i < ES_COUNT(both); i++)
                if (both[i] && es_map_add(s->tu->scratch, &listed, both[i]))
                    ES_PUSH(s->tu->scratch, &passed, both[i]);
        }
    }
    return passed;
}

/* A driver that fails this late has a fault that many may share, each of which would cost a round. Leaving out only
 * some flavours would look like a requirement of the template, so its whole class is left out. */
static void give_up_on_classes(search *s, const es_drivers *tried)
{
    ES_EACH(driver, tried) {
        const es_template *failed = (*driver)->status == ES_DRIVER_FAILED ? (*driver)->pattern : NULL;

        ES_EACH(which, &s->subjects)
            if (failed && (which->pattern == failed || (failed->class && which->pattern->class == failed->class)))
                which->attempts.count = 0;
    }
}

/* Those of `tried` that still pass, in the flavours of those that no longer do. Flavours share no instantiation. */
static es_drivers under_suspicion(search *s, const es_drivers *tried)
{
    bool has_failed[ES_FLAVOUR_COUNT] = {false};
    es_drivers suspects = passed_drivers(s);

    ES_EACH(driver, tried)
        has_failed[(*driver)->flavour] |= (*driver)->status == ES_DRIVER_FAILED;
    ES_KEEP_IF(driver, &suspects, has_failed[(*driver)->flavour]);
    return suspects;
}

static bool parse_passed(search *s)
{
    for (uint32_t round = 0; round < 2 * ES_MOST_DRIVER_ROUNDS; round++) {
        es_drivers tried = passed_drivers(s);

        if (!parse(s, s->tu, &tried, s->given.options))
            return false;
        es_trial_result result = es_trial_read(s->tu, &tried, &s->reached);

        if (result == ES_TRIAL_CLEAN)
            return true;
        if (result == ES_TRIAL_UNEXPLAINED)
            break;
        for (; result == ES_TRIAL_BLAMED && round < 2 * ES_MOST_DRIVER_ROUNDS; round++) {
            if (round >= ES_MOST_DRIVER_ROUNDS)
                give_up_on_classes(s, &tried);
            tried = under_suspicion(s, &tried);
            result = try_out(s, &tried);
        }
    }
    return parse(s, s->tu, &(es_drivers){0}, s->given.options);
}

bool es_archetypes_parse(es_tu *tu, es_templates *out, es_error *err)
{
    search s = {.tu = tu};

    if (start_trying(&s))
        s.templates = es_templates_read(&s.trying);
    /* A name that cannot be a member's would spoil every parse. */
    if (s.templates.all.count && try_out(&s, &(es_drivers){0}) != ES_TRIAL_CLEAN)
        s.templates = (es_templates){.all = s.templates.all};
    ES_EACH(pattern, &s.templates.all)
        ES_PUSH(tu->scratch, &s.subjects, (subject){.pattern = pattern});
    settle(&s, false);
    settle(&s, true);
    bool ok = parse_passed(&s);

    if (s.trying.unit)
        es_clang.disposeTranslationUnit(s.trying.unit);
    es_clang.disposeIndex(s.trying.clang_index);
    *out = s.templates;
    if (ok)
        tu->file = es_source_name(tu, tu->request->file);
    return ok || es_error_set(err, "%s: libclang cannot parse it with archetypes", tu->request->file);
}
