/* A driver spells the function's parameters as its declaration does. So it declares each template parameter as an
 * alias, and does so inside a class that is derived from the function's own, where the names of its members are found.
 */
#include "front/archetypes/drivers.h"

#include "base/text.h"

/* What a parameter of unknown purpose gets, and what iterators refer to. `$` stands for the namespace of the flavour,
 * `#` for the parameter's index, `~` for the bulk of an element, `%` for the category of iterators, and `^` for what a
 * callable gives. */
typedef struct guess {
    const char *type, *element;
} guess;

enum { CLASS_OF_OBJECTS = 2 };

static const guess class_guesses[ES_CLASS_GUESSES] = {
    {"$value<0~>", "$value<0~>"},
    {"$value<#~>", "$value<0~>"},
    {"$object<>", "$object<>"},
    {"$propagating_allocator<$value<0~>>", "$value<0~>"},
};

static const guess function_guesses[ES_FUNCTION_GUESSES] = {
    {"$value<0~>", "$value<0~>"},
    {"$value<-1~>", "$value<0~>"}, /* unlike the class's, which another overload may take */
    {"$source<value_type>", "$source<value_type>"},
    {"value_type", "value_type"},
    {"$source<mapped_type>", "$value<0~>"},
    {"$callable<^>", "$value<0~>"},
    {"$callable<esaudit_self>", "$value<0~>"},
    {"$object<>", "$value<0~>"},
    {"$iterator<$value<0~>, %>", "$value<0~>"},
    {"$iterator<value_type, %>", "value_type"},
    {"$range<$value<0~>, %>", "$value<0~>"},
    {"$range<value_type, %>", "value_type"},
    {"$source<string_view>", "char"},
    {"$source<::std::string_view>", "char"},
    {"$object<>", "$object<>"},
};

static const struct {
    const char *category;  /* of iterators */
    const char *reference; /* that a forwarding reference gets */
    const char *allocator;
    const char *result;
    const char *number; /* NULL for the default, or else 3 */
    bool is_reversed;   /* each flag, and whether hashes and comparisons are transparent */
} mixes[ES_MIX_COUNT] = {
    [ES_MIX_MODEST] = {"input", " const &", "$constructing_allocator<", "$result", "5", false},
    [ES_MIX_RICH] = {"random_access", "", "$propagating_allocator<", "$result", NULL, true},
    [ES_MIX_USUAL] = {"forward", " &", "::std::allocator<", "void", NULL, false},
    [ES_MIX_EMPTY] = {"bidirectional", " const &", "::std::allocator<", "$result", "0", false},
};

typedef struct writer {
    es_buffer text;
    es_driver_choice choice;
    es_mix mix; /* for the parameters being written */
} writer;

static void put_archetype(writer *w, const char *pattern, uint32_t index)
{
    for (; *pattern; pattern++) {
        if (*pattern == '$')
            es_buffer_printf(&w->text, " ::esaudit::%s::", es_flavour_name(w->choice.flavour));
        else if (*pattern == '%')
            es_buffer_printf(&w->text, "::std::%s_iterator_tag", mixes[w->mix].category);
        else if (*pattern == '^')
            put_archetype(w, mixes[w->mix].result, index);
        else if (*pattern == '~')
            es_buffer_puts(&w->text, w->choice.class_mix == ES_MIX_RICH ? ", 1024" : "");
        else if (*pattern == '#')
            es_buffer_printf(&w->text, "%u", index);
        else
            es_buffer_putc(&w->text, *pattern);
    }
}

static void put_type(writer *w, const es_template_parameter *parameter, const guess *guessed, uint32_t index)
{
    if (parameter->purpose == ES_PURPOSE_ALLOCATOR) {
        put_archetype(w, mixes[w->mix].allocator, index);
        if (parameter->fallback)
            es_buffer_printf(&w->text, "%s::value_type", parameter->fallback);
        else
            put_archetype(w, guessed->element, index);
        es_buffer_putc(&w->text, '>');
    } else if (parameter->purpose == ES_PURPOSE_HASH || parameter->purpose == ES_PURPOSE_COMPARISON) {
        put_archetype(w, mixes[w->mix].is_reversed ? "$transparent_function_object<" : "$function_object<", index);
        es_buffer_puts(&w->text, parameter->purpose == ES_PURPOSE_HASH ? "::std::size_t>" : "bool>");
    } else if (parameter->purpose == ES_PURPOSE_ITERATOR) {
        put_archetype(w, es_intern_printf("$iterator<%s, %%>", guessed->element), index);
    } else if (parameter->purpose == ES_PURPOSE_DEFAULTED) {
        es_buffer_puts(&w->text, parameter->fallback);
    } else {
        put_archetype(w, guessed->type, index);
    }
    if (parameter->is_forwarded)
        es_buffer_puts(&w->text, mixes[w->mix].reference);
}

static void put_alias(writer *w, const es_template_parameter *parameter, const guess *guessed, uint32_t index)
{
    const char *fallback = parameter->fallback;

    if (parameter->purpose == ES_PURPOSE_TEMPLATE) {
        es_buffer_printf(&w->text, "template <class... esaudit_all> using %s = %s<esaudit_all...>; ", parameter->name,
                         fallback ? fallback : "esaudit_no_default");
    } else if (parameter->purpose == ES_PURPOSE_FLAG) {
        es_buffer_printf(&w->text, "static constexpr bool %s = %s%s; ", parameter->name,
                         mixes[w->mix].is_reversed ? "!" : "", fallback ? fallback : "false");
    } else if (parameter->type) {
        const char *number = parameter->purpose == ES_PURPOSE_NUMBER ? mixes[w->mix].number : NULL;

        es_buffer_printf(&w->text, "static constexpr auto %s = static_cast<%s>(%s); ", parameter->name,
                         strstr(parameter->type, "auto") ? "int" : parameter->type,
                         number     ? number
                         : fallback ? fallback
                                    : "3");
    } else {
        es_buffer_printf(&w->text, "using %s = ", parameter->name);
        put_type(w, parameter, guessed, index);
        es_buffer_puts(&w->text, "; ");
    }
}

static void put_given_alias(writer *w, es_template_parameter parameter, const char *argument)
{
    if (parameter.purpose != ES_PURPOSE_TEMPLATE)
        parameter.purpose = parameter.type ? ES_PURPOSE_CONSTANT : ES_PURPOSE_DEFAULTED;
    parameter.fallback = argument ? argument : "void";
    put_alias(w, &parameter, NULL, 0);
}

/* Opens a scope for each class. Returns how many. */
static uint32_t open_classes(writer *w, const es_enclosing_class *class, const es_class_instance *instance)
{
    if (!class)
        return 0;
    uint32_t depth = open_classes(w, class->outer, instance ? instance->outer : NULL);

    for (uint32_t i = 0; i < class->parameters.count; i++) {
        const es_template_parameter *parameter = &class->parameters.items[i];

        if (instance) {
            put_given_alias(w, *parameter,
                            i < instance->arguments.count ? instance->arguments.items[i] : parameter->fallback);
            continue;
        }
        put_alias(w, parameter, &class_guesses[w->choice.class_guess], i);
        if (parameter->purpose == ES_PURPOSE_DEFAULTED)
            es_buffer_printf(&w->text, "static void esaudit_default%u() { ::esaudit::left_at_default<%s>(); } ", i,
                             parameter->name);
    }
    es_buffer_printf(&w->text, "using esaudit_class%u = ", depth);
    if (depth)
        es_buffer_printf(&w->text, "esaudit_class%u::", depth - 1);
    es_buffer_printf(&w->text, "%s; struct esaudit_scope%u", class->name, depth);
    if (class->can_be_base)
        es_buffer_printf(&w->text, " : esaudit_class%u", depth);
    es_buffer_printf(&w->text, " { using esaudit_self = esaudit_class%u; ", depth);
    return depth + 1;
}

static uint32_t open_scopes(writer *w, const es_template *pattern)
{
    ES_EACH(name, &pattern->namespaces)
        es_buffer_printf(&w->text, "namespace %s { ", *name);
    es_buffer_puts(&w->text, "namespace " ES_DRIVER_NAMESPACE "@ { ");
    uint32_t depth = open_classes(w, pattern->class, w->choice.instance);

    if (!depth)
        es_buffer_puts(&w->text, "struct esaudit_scope0 { ");
    return depth ? depth : 1;
}

/* Leaves the classes, and names the innermost scope `esaudit_in`. */
static void close_classes(writer *w, uint32_t depth)
{
    for (uint32_t i = 0; i < depth; i++)
        es_buffer_puts(&w->text, "}; ");
    es_buffer_puts(&w->text, "using esaudit_in = esaudit_scope0");
    for (uint32_t i = 1; i < depth; i++)
        es_buffer_printf(&w->text, "::esaudit_scope%u", i);
    es_buffer_puts(&w->text, "; ");
}

static es_name finish(writer *w, const es_template *pattern)
{
    for (uint32_t i = 0; i <= pattern->namespaces.count; i++)
        es_buffer_puts(&w->text, " }");
    return es_intern_buffer(&w->text);
}

/* A defaulted parameter that nothing is deduced for is most often a constraint, which the compiler fills in. */
static bool is_left_to_compiler(const es_template_parameter *parameter)
{
    return parameter->fallback && !parameter->is_deduced;
}

static void put_explicit_arguments(writer *w, const es_template_parameters *parameters)
{
    uint32_t count = 0;

    for (uint32_t i = 0; i < parameters->count; i++)
        if (!parameters->items[i].is_deduced && !is_left_to_compiler(&parameters->items[i]))
            count = i + 1;
    for (uint32_t i = 0; i < count; i++)
        es_buffer_printf(&w->text, "%s esaudit_in::%s%s", i ? "," : " <", parameters->items[i].name,
                         i + 1 == count ? ">" : "");
}

static void put_arguments(writer *w, const es_template *pattern)
{
    es_buffer_putc(&w->text, '(');
    for (uint32_t i = 0; i < pattern->parameter_types.count; i++)
        es_buffer_printf(&w->text, "%s::esaudit::argument<esaudit_in::esaudit_parameter%u>()", i ? ", " : "", i);
    es_buffer_putc(&w->text, ')');
}

static void put_call(writer *w, const es_template *pattern)
{
    if (pattern->form == ES_CALL_DESTRUCTOR) {
        es_buffer_puts(&w->text, "using self = esaudit_in::esaudit_self; ::esaudit::argument<self &>().~self()");
        return;
    }
    if (pattern->form == ES_CALL_CONSTRUCTOR) {
        es_buffer_puts(&w->text, "::new (::esaudit::argument<void *>()) esaudit_in::esaudit_self");
    } else {
        if (pattern->form == ES_CALL_METHOD)
            es_buffer_printf(&w->text, "::esaudit::argument<esaudit_in::esaudit_self %s>().", pattern->object);
        else if (pattern->form == ES_CALL_STATIC)
            es_buffer_puts(&w->text, "esaudit_in::esaudit_self::");
        es_buffer_puts(&w->text, pattern->result ? "operator esaudit_in::esaudit_result" : pattern->name);
        if (!pattern->result)
            put_explicit_arguments(w, &pattern->parameters);
    }
    put_arguments(w, pattern);
}

es_name es_driver_call(const es_template *pattern, es_driver_choice choice)
{
    writer w = {.choice = choice, .mix = choice.class_mix};
    uint32_t depth = open_scopes(&w, pattern);
    bool is_last_guess = choice.function_guess + 1 == ES_FUNCTION_GUESSES;
    /* Where the class's arguments are objects, so are the function's. */
    const guess *guessed = !choice.function_guess
                               ? &class_guesses[choice.class_guess == CLASS_OF_OBJECTS ? CLASS_OF_OBJECTS : 0]
                               : &function_guesses[choice.function_guess];

    w.mix = choice.mix;
    ES_EACH(each, &pattern->parameters) {
        es_template_parameter parameter = *each;

        if (is_last_guess && parameter.purpose < ES_PURPOSE_DEFAULTED)
            parameter.purpose = ES_PURPOSE_UNKNOWN;
        if (!is_left_to_compiler(&parameter))
            put_alias(&w, &parameter, guessed, 0);
    }
    for (uint32_t i = 0; i < pattern->parameter_types.count; i++)
        es_buffer_printf(&w.text, "using esaudit_parameter%u = %s; ", i, pattern->parameter_types.items[i]);
    if (pattern->result)
        es_buffer_printf(&w.text, "using esaudit_result = %s; ", pattern->result);
    close_classes(&w, depth);
    es_buffer_puts(&w.text, "void esaudit_driver() { ");
    put_call(&w, pattern);
    es_buffer_puts(&w.text, "; }");
    return finish(&w, pattern);
}

es_name es_driver_class(const es_template *pattern, es_driver_choice choice)
{
    writer w = {.choice = choice, .mix = choice.class_mix};

    if (!pattern->class)
        return NULL;
    close_classes(&w, open_scopes(&w, pattern));
    es_buffer_puts(&w.text, "void esaudit_driver() { (void)sizeof(esaudit_in::esaudit_self); }");
    return finish(&w, pattern);
}

bool es_driver_has_element(es_name driver)
{
    return strstr(driver, " value <") || strstr(driver, "::value<") || strstr(driver, "::object<") ||
           strstr(driver, " object <");
}

void es_driver_write(es_buffer *out, es_name driver, uint32_t number)
{
    const char *mark = strchr(driver, '@');

    es_buffer_printf(out, "%.*s%u", (int)(mark - driver), driver, number);
    /* A default may have been printed on several lines. */
    for (const char *at = mark + 1; *at; at++)
        es_buffer_putc(out, (char)(*at == '\n' ? ' ' : *at));
    es_buffer_putc(out, '\n');
}

void es_driver_write_members(es_buffer *out, const es_asked_names *asked)
{
    static const char *const qualifiers[] = {"", "const"};
    static const char head[] = "template <class... esaudit_all>";
    static const char all[] = "esaudit_all &&...all";

    es_buffer_puts(out, "namespace esaudit { template <class esaudit_self, class esaudit_field> struct members { ");
    ES_EACH(name, &asked->types)
        es_buffer_printf(out, "using %s = esaudit_self; ", *name);
    ES_EACH(name, &asked->fields)
        es_buffer_printf(out, "esaudit_field %s; ", *name);
    ES_EACH(name, &asked->statics)
        es_buffer_printf(out, "%s static esaudit_self %s(%s) { return esaudit_self::esaudit_make(all...); } ", head,
                         *name, all);
    for (size_t i = 0; i < ES_COUNT(qualifiers); i++) {
        ES_EACH(name, &asked->methods)
            es_buffer_printf(
                out,
                "%s esaudit_self &%s(%s) %s { return static_cast<%s esaudit_self *>(this)->esaudit_act(all...); } ",
                head, *name, all, qualifiers[i], qualifiers[i]);
        ES_EACH(name, &asked->functions)
            es_buffer_printf(
                out, "%s friend esaudit_self &%s(%s esaudit_self &self, %s) { return self.esaudit_act(all...); } ",
                head, *name, qualifiers[i], all);
    }
    es_buffer_puts(out, "}; }\n");
}

static void add_element_names(es_buffer *names, const es_template_parameters *parameters)
{
    ES_EACH(parameter, parameters)
        if (parameter->purpose == ES_PURPOSE_UNKNOWN && !es_has_prefix(parameter->name, "esaudit_"))
            es_buffer_printf(names, "%s%s", names->size ? " or " : "", parameter->name);
}

es_name es_driver_element_names(const es_template *pattern)
{
    es_buffer names = {0};

    for (const es_enclosing_class *class = pattern->class; class; class = class->outer)
        add_element_names(&names, &class->parameters);
    if (!names.size && pattern->parameters.count == 1)
        add_element_names(&names, &pattern->parameters);
    return names.size ? es_intern_buffer(&names) : NULL;
}
