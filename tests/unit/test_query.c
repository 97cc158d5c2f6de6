/* Naming functions and paths on the command line. */
#include "base/buffer.h"
#include "results/query.h"
#include "sample.h"

static const char *named(const es_results *code, const char *text)
{
    es_query query = es_query_parse(&test_arena, text);
    es_results selected = es_results_select(&test_arena, code, &query);
    es_buffer ids = {0};

    ES_EACH(function, &selected.functions)
        es_buffer_printf(&ids, "%s;", function->definition->id);
    return es_buffer_finish(&ids, &test_arena);
}

static void test_names(void)
{
    es_results code = {0};

    sample_add(&code, "a.cpp", "shop::Cart::add(const Item &)", "", ES_BASIC);
    sample_add(&code, "a.cpp", "shop::Cart::add(int) const", "", ES_BASIC);
    sample_add(&code, "a.cpp", "shop::size()", "", ES_BASIC);
    sample_add(&code, "a.cpp", "size()", "", ES_BASIC);
    sample_add(&code, "a.cpp", "Less::operator()(shop::size)", "", ES_BASIC);
    EXPECT_TEXT(named(&code, "add"), "shop::Cart::add(const Item &);shop::Cart::add(int) const;");
    EXPECT_TEXT(named(&code, "Cart::add(const Item&)"), "shop::Cart::add(const Item &);");
    EXPECT_TEXT(named(&code, "shop::Cart::add(int)"), "shop::Cart::add(int) const;");
    EXPECT_TEXT(named(&code, "size"), "size();");
    EXPECT_TEXT(named(&code, "::shop::size"), "shop::size();");
    EXPECT_TEXT(named(&code, "operator()"), "Less::operator()(shop::size);");
    EXPECT_TEXT(named(&code, "::add"), "");
    EXPECT_TEXT(named(&code, "art::add"), "");
    EXPECT_TEXT(named(&code, "ad"), "");
}

static void test_places(void)
{
    es_results code = {0};
    es_result *outer = sample_add(&code, "a.cpp", "outer()", "", ES_BASIC);
    es_definition longer = *outer->definition;

    longer.end_line = 9;
    outer->definition = &longer;
    sample_add(&code, "a.cpp", "Local::inner()", "", ES_BASIC);
    EXPECT_TEXT(named(&code, "a.cpp:9"), "outer();");
    EXPECT_TEXT(named(&code, "a.cpp:2"), "Local::inner();");
    EXPECT_TEXT(named(&code, "a.cpp:2:17:"), "Local::inner();");
    EXPECT_TEXT(named(&code, "a.cpp:10"), "");
    EXPECT_TEXT(named(&code, "a.cpp:4294967298"), "");
    EXPECT_TEXT(named(&code, "b.cpp:2"), "");
}

static void test_paths(void)
{
    EXPECT(es_path_covers("src", "src/a.cpp") && es_path_covers("src/a.cpp", "src/a.cpp"));
    EXPECT(!es_path_covers("src", "src2/a.cpp"));
    EXPECT(es_path_covers("", "a.cpp") && !es_path_covers("", "/usr/a.h"));
}

int main(void)
{
    test_names();
    test_places();
    test_paths();
    return expect_finish();
}
