/* A row follows its function on evidence, and on nothing less. */
#include "sample.h"

typedef struct sketch {
    const char *file;
    const char *id;
    const char *body;
    es_level level;
} sketch;

#define CODE(...) code_of((const sketch[]){__VA_ARGS__, {0}})

static es_results code_of(const sketch *functions)
{
    es_results code = {0};

    for (; functions->id; functions++)
        sample_add(&code, functions->file, functions->id, functions->body, functions->level);
    return code;
}

static const char *objections(es_results before, es_results after)
{
    es_baseline baseline = sample_init(&before);
    es_update update = sample_update(&baseline, &after, NULL, NULL);

    return sample_list(&update.objections);
}

static void test_every_mix_of_edits(void)
{
    es_results before = CODE({"a.cpp", "Cart::add(int)", "{1}", ES_STRONG});

    for (int mix = 0; mix < 16; mix++) {
        const char *file = mix & 1 ? "b.cpp" : "a.cpp";
        const char *name = mix & 2 ? "Cart::put" : "Cart::add";
        const char *id = es_arena_printf(&test_arena, "%s%s", name, mix & 4 ? "(int, bool)" : "(int)");
        const char *body = mix & 8 ? "{2}" : "{1}";
        bool keeps_name_or_body = !(mix & 2) || !(mix & 8);

        EXPECT_TEXT(objections(before, CODE({file, id, body, ES_BASIC})),
                    keeps_name_or_body ? es_arena_printf(&test_arena, "error weakened %s", name) : "");
        EXPECT_TEXT(objections(before, CODE({file, id, body, ES_STRONG})), "");
    }
}

static void test_resemblance_is_no_evidence(void)
{
    es_results empty = CODE({"a.cpp", "Sink::on_end()", "{}", ES_NOTHROW});

    EXPECT_TEXT(objections(empty, CODE({"a.cpp", "greeting()", "{1}", ES_STRONG})), "");
    EXPECT_TEXT(objections(empty, CODE({"a.cpp", "Sink::on_end2()", "{1}", ES_STRONG})), "");
    EXPECT_TEXT(objections(empty, CODE({"a.cpp", "Pool::Pool()", "{}", ES_STRONG})), "");
    EXPECT_TEXT(objections(empty, CODE({"a.cpp", "Sink::on_stop()", "{}", ES_STRONG})), "");
    EXPECT_TEXT(
        objections(CODE({"a.cpp", "A::get()", "{v}", ES_NOTHROW}), CODE({"a.cpp", "B::name()", "{v}", ES_STRONG})), "");
    EXPECT_TEXT(
        objections(CODE({"a.cpp", "init()", "{1}", ES_NOTHROW}), CODE({"b.cpp", "init(long)", "{2}", ES_STRONG})), "");
}

static void test_one_row_has_one_heir(void)
{
    es_results before = CODE({"a.cpp", "size(int)", "{1}", ES_NOTHROW});

    EXPECT_TEXT(objections(before, CODE({"a.cpp", "size(Text)", "{2}", ES_BASIC},
                                        {"a.cpp", "size(int, bool)", "{3}", ES_BASIC})),
                "error weakened size");
    EXPECT_TEXT(objections(before, CODE({"a.cpp", "size(Text)", "{2}", ES_BASIC},
                                        {"a.cpp", "size(int, bool)", "{3}", ES_NOTHROW})),
                "");
    EXPECT_TEXT(
        objections(before, CODE({"a.cpp", "size(int)", "{2}", ES_NOTHROW}, {"a.cpp", "count()", "{1}", ES_BASIC})), "");
}

static void test_a_renamed_class_takes_its_edited_members_along(void)
{
    es_results before =
        CODE({"a.cpp", "Cart::size()", "{1}", ES_NOTHROW}, {"a.cpp", "Cart::add(int)", "{2}", ES_STRONG});

    EXPECT_TEXT(objections(before, CODE({"a.cpp", "Bag::size()", "{1}", ES_NOTHROW},
                                        {"a.cpp", "Bag::add(int)", "{3}", ES_BASIC})),
                "error weakened Bag::add");
    EXPECT_TEXT(objections(before, CODE({"a.cpp", "Cart::size()", "{1}", ES_NOTHROW},
                                        {"a.cpp", "Bag::add(int)", "{3}", ES_BASIC})),
                "");
}

static void test_harmless_changes(void)
{
    es_results pair = CODE({"a.cpp", "load()", "{1}", ES_NOTHROW}, {"a.cpp", "store()", "{2}", ES_BASIC});
    es_results overloads = CODE({"a.cpp", "n::f(int)", "{1}", ES_NOTHROW}, {"a.cpp", "n::f(Text)", "{1}", ES_BASIC});

    EXPECT_TEXT(objections(pair, CODE({"a.cpp", "get()", "{1}", ES_NOTHROW}, {"a.cpp", "put()", "{2}", ES_BASIC})), "");
    EXPECT_TEXT(
        objections(pair, CODE({"a.cpp", "load_all()", "{3}", ES_NOTHROW}, {"a.cpp", "store_all()", "{4}", ES_BASIC})),
        "");
    EXPECT_TEXT(objections(pair, CODE({"a.cpp", "put()", "{2}", ES_BASIC})), "");
    EXPECT_TEXT(
        objections(pair, CODE({"b.cpp", "load()", "{1}", ES_NOTHROW}, {"b.cpp", "load(Path)", "{5}", ES_BASIC})), "");
    EXPECT_TEXT(objections(pair, CODE({"b.cpp", "ui::draw(Canvas &)", "{5}", ES_BASIC})), "");
    EXPECT_TEXT(objections(overloads,
                           CODE({"b.cpp", "m::f(Text)", "{1}", ES_BASIC}, {"b.cpp", "m::f(int)", "{1}", ES_NOTHROW})),
                "");
    EXPECT_TEXT(objections(overloads,
                           CODE({"a.cpp", "n::g(Text)", "{1}", ES_BASIC}, {"a.cpp", "n::g(int)", "{1}", ES_NOTHROW})),
                "");
}

static void test_debt_is_not_copied(void)
{
    es_results before = {0};
    es_results after = {0};

    sample_add_leak(&before, "a.cpp", "open()", "{new}", "p leaks");
    sample_add_leak(&after, "b.cpp", "open_file()", "{new}", "p leaks");
    EXPECT_TEXT(objections(before, after), "");
    sample_add_leak(&after, "b.cpp", "copy()", "{new}", "p leaks");
    EXPECT_TEXT(objections(before, after), "error unsafe copy");
}

int main(void)
{
    test_every_mix_of_edits();
    test_resemblance_is_no_evidence();
    test_one_row_has_one_heir();
    test_a_renamed_class_takes_its_edited_members_along();
    test_harmless_changes();
    test_debt_is_not_copied();
    EXPECT_TEXT(es_id_name("A::operator()(int) const"), "A::operator()");
    return expect_finish();
}
