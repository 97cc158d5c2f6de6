/* What `update` writes. */
#include "sample.h"

static const char *text_of(const es_baseline *baseline)
{
    return es_baseline_format(&test_arena, baseline);
}

static es_results one(const char *file, const char *id, const char *body, es_level level)
{
    es_results code = {0};

    sample_add(&code, file, id, body, level);
    return code;
}

/* Updates twice, since the second time must find nothing to do. */
static es_update settle(const es_baseline *baseline, es_results code, const char *reason)
{
    es_update update = sample_update(baseline, &code, NULL, reason);
    es_update again = sample_update(&update.baseline, &code, NULL, NULL);

    EXPECT_TEXT(text_of(&again.baseline), text_of(&update.baseline));
    EXPECT(!again.objections.count && !again.added && !again.changed && !again.moved && !again.removed);
    return update;
}

static void test_reasons(void)
{
    es_results code = one("a.cpp", "f()", "{1}", ES_STRONG);
    es_baseline baseline = sample_init(&code);
    es_results weaker = one("a.cpp", "f()", "{2}", ES_BASIC);

    sample_add(&weaker, "a.cpp", "g()", "{3}", ES_BASIC);
    es_update update = settle(&baseline, weaker, "speed");
    EXPECT_TEXT(sample_list(&update.objections), "error weakened f");
    EXPECT(update.added == 1 && update.changed == 1);
    EXPECT_TEXT(update.baseline.rows.items[0].reason, "speed");
    EXPECT_TEXT(update.baseline.rows.items[1].reason, "");

    update = settle(&update.baseline, code, NULL);
    EXPECT(update.removed == 1);
    EXPECT_TEXT(text_of(&update.baseline), text_of(&baseline));
}

static void test_new_debt(void)
{
    es_results code = {0};

    sample_add_leak(&code, "a.cpp", "leaks()", "{1}", "p leaks");
    sample_add_leak(&code, "a.cpp", "calls()", "{2}", "a callee leaks")->kind = ES_DEFECT_CALLEE;
    sample_find(&code, sample_add(&code, "a.cpp", "ends()", "{3}", ES_NOTHROW), "throw-in-noexcept", ES_ERROR, "x");
    sample_find(&code, sample_add(&code, "a.cpp", "hints()", "{4}", ES_BASIC), "swallowed-defect", ES_WARNING, "y");
    es_update update = settle(&(es_baseline){0}, code, "later");
    EXPECT_TEXT(sample_list(&update.objections),
                "error unsafe leaks, error unsafe calls, error throw-in-noexcept ends");

    code.findings.count = 0;
    update = settle(&update.baseline, code, NULL);
    EXPECT(!strstr(text_of(&update.baseline), "throw-in-noexcept"));
}

static es_baseline reviewed(void)
{
    es_results code = one("a.cpp", "f()", "{1}", ES_BASIC);
    es_baseline baseline = sample_init(&code);
    es_row *row = baseline.rows.items;

    row->status = ES_ROW_REVIEWED;
    row->level = ES_STRONG;
    row->reason = "a cache";
    row->reviewer = "Kim";
    return baseline;
}

static void test_reviews(void)
{
    es_baseline baseline = reviewed();
    es_update update = settle(&baseline, one("b.cpp", "g(int)", "{1}", ES_BASIC), NULL);

    EXPECT(update.moved == 1 && update.baseline.rows.count == 1);
    EXPECT_PART(text_of(&update.baseline), "b.cpp\tg(int)\tStrong\treviewed\t");
    EXPECT_PART(text_of(&update.baseline), "\ta cache\tKim\t");

    update = settle(&baseline, one("a.cpp", "f()", "{2}", ES_BASIC), NULL);
    EXPECT(update.lapsed.count == 1);
    EXPECT_PART(text_of(&update.baseline), "f()\tBasic\tneeds-review\t");
    EXPECT_PART(text_of(&update.baseline), "\ta cache\tKim\t");

    update = settle(&baseline, one("a.cpp", "f()", "{1}", ES_NONE), "known");
    EXPECT_PART(text_of(&update.baseline), "\tknown\t\t");
    EXPECT(settle(&baseline, (es_results){0}, NULL).lost.count == 1);
}

static void test_paths(void)
{
    es_results before = one("src/a.cpp", "f()", "{1}", ES_STRONG);
    es_results after = one("new/a.cpp", "f()", "{1}", ES_BASIC);

    sample_add(&before, "src2/b.cpp", "g(int)", "{2}", ES_STRONG);
    sample_add(&after, "src2/b.cpp", "g(int)", "{3}", ES_BASIC);
    es_baseline baseline = sample_init(&before);
    baseline.revision = SAMPLE_REVISION - 1;
    for (int end = 0; end < 2; end++) {
        es_update update = sample_update(&baseline, &after, end ? "src" : "new/a.cpp", NULL);

        EXPECT_TEXT(sample_list(&update.objections), "error weakened f");
        EXPECT_TEXT(sample_check(&update.baseline, &after), "error changed g, error weakened g");
        EXPECT(update.baseline.revision == SAMPLE_REVISION - 1);
    }
    EXPECT(sample_update(&baseline, &after, NULL, NULL).baseline.revision == SAMPLE_REVISION);
}

static es_absence hides_all(void *context, const es_row *row)
{
    (void)context;
    (void)row;
    return ES_ABSENT_FROM_RUN;
}

static void test_rows_that_are_left_alone(void)
{
    es_baseline baseline = reviewed();
    es_results nothing = {0};
    es_gate_options options = {.revision = SAMPLE_REVISION, .absence_of = hides_all};
    es_gate gate = es_gate_compare(&test_arena, &baseline, &nothing, &options);
    es_update update = es_update_plan(&gate, &(es_strings){0}, NULL);

    EXPECT(update.unseen == 1);
    EXPECT_TEXT(text_of(&update.baseline), text_of(&baseline));

    baseline.rows.items[0].variant = "windows";
    update = settle(&baseline, nothing, NULL);
    EXPECT_TEXT(text_of(&update.baseline), text_of(&baseline));
}

int main(void)
{
    test_reasons();
    test_new_debt();
    test_reviews();
    test_paths();
    test_rows_that_are_left_alone();
    return expect_finish();
}
