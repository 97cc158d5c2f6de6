/* The findings of `check`. */
#include "baseline/basis.h"
#include "sample.h"

static es_results one(const char *body, es_level level)
{
    es_results code = {0};

    sample_add(&code, "a.cpp", "f()", body, level);
    return code;
}

static const char *check_one(const es_baseline *baseline, const char *body, es_level level)
{
    es_results code = one(body, level);

    return sample_check(baseline, &code);
}

static void test_one_function(void)
{
    es_results code = one("{1}", ES_STRONG);
    es_baseline baseline = sample_init(&code);

    EXPECT_TEXT(check_one(&baseline, "{1}", ES_STRONG), "");
    EXPECT_TEXT(check_one(&baseline, "{2}", ES_STRONG), "error changed f");
    EXPECT_TEXT(check_one(&baseline, "{1}", ES_BASIC), "error weakened f");
    EXPECT_TEXT(check_one(&baseline, "{2}", ES_BASIC), "error changed f, error weakened f");
    EXPECT_TEXT(check_one(&baseline, "{1}", ES_NOTHROW), "note improved f");
    EXPECT_TEXT(sample_check(&baseline, &(es_results){0}), "warning stale f");
    sample_add(&code, "a.cpp", "g()", "{1}", ES_BASIC);
    EXPECT_TEXT(sample_check(&baseline, &code), "error unclassified g");
}

static void test_rows_edited_by_hand(void)
{
    es_results code = one("{}", ES_STRONG);
    es_baseline baseline = sample_init(&code);
    es_row *row = baseline.rows.items;

    row->level = ES_NOTHROW;
    EXPECT_TEXT(sample_check(&baseline, &code), "error weakened f");
    row->level = ES_BASIC;
    EXPECT_TEXT(check_one(&baseline, "{}", ES_BASIC), "error weakened f");
    row->bad_level = "Strnog";
    EXPECT_TEXT(check_one(&baseline, "{}", ES_BASIC), "error unclassified f, error weakened f");
    row->variant = "windows";
    EXPECT_TEXT(check_one(&baseline, "{}", ES_BASIC), "error unclassified f");
}

static es_results chain(const char *leaf_body, es_level level)
{
    es_results code = {0};
    es_result *top = sample_add(&code, "a.cpp", "top()", "{middle}", level);
    es_result *middle = sample_add(&code, "a.cpp", "middle()", "{leaf}", level);

    sample_call(top, middle);
    sample_call(middle, top);
    sample_call(middle, sample_add(&code, "b.cpp", "leaf(int)", leaf_body, level));
    sample_add(&code, "c.cpp", "apart()", "{}", level);
    return code;
}

static void test_callers(void)
{
    es_results before = chain("{1}", ES_NOTHROW);
    es_results after = chain("{2}", ES_STRONG);
    es_baseline baseline = sample_init(&before);
    es_evidence step = {.role = ES_ROLE_THROW, .function = "leaf", .depth = 1};

    ES_PUSH(&test_arena, &after.functions.items[1].chains, step);
    EXPECT_TEXT(sample_findings(&baseline, &after).items[1].message,
                "middle() fell from NoThrow to Strong: it calls leaf(int) in b.cpp, which fell from NoThrow to Strong");

    baseline.revision = SAMPLE_REVISION - 1;
    EXPECT_TEXT(sample_check(&baseline, &before), "");
    EXPECT_TEXT(
        sample_check(&baseline, &after),
        "error weakened top, error weakened middle, error changed leaf, error weakened leaf, warning reassessed apart");
    baseline.revision = 0;
    EXPECT_PART(sample_check(&baseline, &after), "error weakened apart");
}

static void test_none(void)
{
    es_results code = {0};
    es_result *root = sample_add_leak(&code, "a.cpp", "root()", "{new}", "p leaks");
    es_result *caller = sample_add_leak(&code, "a.cpp", "caller()", "{root}", "root leaks");

    caller->kind = ES_DEFECT_CALLEE;
    caller->witnesses.items[0].is_inherited = true;
    caller->root_cause = "root";
    caller->root_definition = root->definition;
    sample_call(caller, root);
    EXPECT_TEXT(sample_check(&(es_baseline){0}, &code),
                "error unclassified root, error unsafe root, error unclassified caller");

    es_baseline baseline = sample_init(&code);
    EXPECT_TEXT(sample_check(&baseline, &code),
                "recorded needs-review root, recorded unsafe root, recorded needs-review caller");
    sample_witness(root, "p leaks"); /* a second one of the same kind */
    EXPECT_PART(sample_check(&baseline, &code), "error unsafe root");
    baseline.revision = SAMPLE_REVISION + 1;
    EXPECT_PART(sample_check(&baseline, &code), "warning reassessed root");

    caller->callees.count = 0; /* as when the root cause lies outside the scope */
    EXPECT_PART(sample_check(&(es_baseline){0}, &code), "error unsafe caller");
}

static void test_grounds(void)
{
    es_results before = one("{1}", ES_BASIC);
    es_baseline baseline = sample_init(&before);
    es_results after = one("{1}", ES_NONE);
    es_result *function = after.functions.items;

    function->kind = ES_DEFECT_UNUSABLE;
    sample_witness(function, "size is ahead");
    ES_PUSH(&test_arena, &function->witnesses.items[0].chains,
            (es_evidence){ES_ROLE_GROUNDS, 0, {es_intern("b.cpp"), 7, 1}, "drop(size)", .function = "List::~List"});
    es_findings findings = sample_findings(&baseline, &after);
    uint32_t told = 0;

    ES_EACH(finding, &findings) {
        if (finding->kind != ES_FINDING_UNSAFE && finding->kind != ES_FINDING_WEAKENED)
            continue;
        told++;
        EXPECT_PART(finding->message, "size is ahead; this follows from `drop(size)` in List::~List (b.cpp:7)");
    }
    EXPECT(told == 2);
}

static void test_assumptions_and_reviews(void)
{
    es_results code = one("{}", ES_BASIC);
    es_result *function = code.functions.items;
    es_baseline baseline = sample_init(&code);

    sample_assume(function, "log is unknown");
    EXPECT_TEXT(sample_check(&baseline, &code), "warning needs-review f");
    baseline = sample_init(&code);
    EXPECT_TEXT(sample_check(&baseline, &code), "recorded needs-review f");

    es_row *row = baseline.rows.items;
    row->status = ES_ROW_REVIEWED;
    row->basis = es_basis_of(&test_arena, function);
    EXPECT_TEXT(sample_check(&baseline, &code), "");
    row->level = ES_STRONG;
    EXPECT_TEXT(sample_check(&baseline, &code), "warning needs-review f");
    row->reason = "log never throws";
    EXPECT_TEXT(sample_check(&baseline, &code), "");
    EXPECT_TEXT(check_one(&baseline, "{}", ES_BASIC), "");
    EXPECT_TEXT(check_one(&baseline, "{edit}", ES_BASIC), "error changed f, warning needs-review f");
    sample_assume(function, "send is unknown");
    EXPECT_TEXT(sample_check(&baseline, &code), "warning needs-review f");
}

static void test_findings_of_checks(void)
{
    es_results code = one("{}", ES_NOTHROW);

    sample_find(&code, code.functions.items, "throw-in-noexcept", ES_ERROR, "first");
    es_baseline baseline = sample_init(&code);
    EXPECT(sample_findings(&baseline, &code).items[0].severity == ES_WARNING);
    sample_find(&code, code.functions.items, "throw-in-noexcept", ES_ERROR, "second");
    sample_find(&code, code.functions.items, "validate-first", ES_OFF, "third");
    EXPECT_TEXT(sample_check(&baseline, &code), "recorded throw-in-noexcept f, error throw-in-noexcept f");
}

int main(void)
{
    test_one_function();
    test_rows_edited_by_hand();
    test_callers();
    test_none();
    test_grounds();
    test_assumptions_and_reviews();
    test_findings_of_checks();
    return expect_finish();
}
