/* Results as text and as JSON. */
#include "base/file.h"
#include "output/json/json.h"
#include "output/text/explain.h"
#include "output/text/findings.h"
#include "output/text/source.h"
#include "output/text/text.h"
#include "sample.h"

#include <jansson.h>
#include <unistd.h>

static const char hostile[] = "\033[2J\"a\\\n\xff\xc3\xa9\xe2\x80\x94";
static char folder[] = "report-XXXXXX";
static char *captured;
static size_t captured_size;

static es_printer capture(void)
{
    return (es_printer){
        .arena = &test_arena, .stream = open_memstream(&captured, &captured_size), .root = folder, .working = folder};
}

static const char *release(es_printer *printer)
{
    fclose(printer->stream);
    const char *text = es_arena_strdup(&test_arena, captured);
    free(captured);
    return text;
}

static es_location write_source(const char *text, uint32_t line, uint32_t column)
{
    es_error err;

    EXPECT(es_file_replace(es_path_join(&test_arena, folder, "a.cpp"), text, strlen(text), &err));
    return (es_location){es_intern("a.cpp"), line, column};
}

static const char *excerpt(es_location at, const char *code)
{
    es_printer printer = capture();

    es_print_source(&printer, at, code);
    return release(&printer);
}

static void test_source_lines(void)
{
    EXPECT_TEXT(excerpt(write_source("x\r\n\t/*\xc3\xa9\xff*/ go();\r\n", 2, 10), "go()"),
                "     2 |     /*\xc3\xa9?*/ go();\n"
                "       |            ^~~~\n");
    EXPECT_TEXT(excerpt(write_source("go();", 1, 1), "goes elsewhere"), "     1 | go();\n       | ^\n");
    EXPECT_TEXT(excerpt(write_source("go();", 1, 99), NULL), "     1 | go();\n");
    EXPECT_TEXT(excerpt(write_source("go();\n", 2, 1), NULL), "");

    const char *cut = excerpt(write_source(es_arena_printf(&test_arena, "%9000s%9000s", "go()", ";"), 1, 8997), "go()");
    EXPECT(strlen(cut) < 400);
    EXPECT_PART(cut, " ^~~~\n");
}

static void test_explanation(void)
{
    es_results code = {0};
    es_result *add = sample_add(&code, "a.cpp", "add()", "", ES_BASIC);
    es_location at = write_source("add() {\n  ++count;\n  price();\n}\n", 2, 3);
    es_location call = {at.file, 3, 3};
    es_location missing = {es_intern("gone.cpp"), 7, 1};

    add->assumed = true;
    add->fix = "count last";
    ES_PUSH(&test_arena, &add->chains,
            (es_evidence){ES_ROLE_ASSUMPTION, 1, missing, "ask()", "ask is unknown", "functions:\n  - {match: 'ask'}",
                          .function = "price"});
    ES_PUSH(&test_arena, &add->chains,
            (es_evidence){ES_ROLE_MUTATION, 0, at, "++count", "changes count", .function = "add"});
    ES_PUSH(&test_arena, &add->chains, (es_evidence){ES_ROLE_THROW, 0, call, "price()", .function = "add"});
    es_printer printer = capture();
    es_explain(&printer, add, &code.findings);
    EXPECT_TEXT(release(&printer),
                "a.cpp:1:1: Basic (assumed): add()\n"
                "     1 | add() {\n"
                "       | ^\n"
                "  It can throw after it has changed observable state. No broken invariant was found.\n"
                "a.cpp:2:3: mutation: changes count\n"
                "     2 |   ++count;\n"
                "       |   ^~~~~~~\n"
                "a.cpp:3:3: throw: price()\n"
                "     3 |   price();\n"
                "       |   ^~~~~~~\n"
                "  The level is assumed: it rests on something that esaudit could not see.\n"
                "gone.cpp:7:1: assumption: in price: ask is unknown\n"
                "       | ask()\n"
                "  If that is so, a rule like this in .esaudit.yaml settles it:\n"
                "    functions:\n"
                "      - {match: 'ask'}\n"
                "  fix: count last\n");
}

static void test_findings_and_summary(void)
{
    es_results code = {0};
    es_result *function = sample_add(&code, "a.cpp", "f()", "", ES_STRONG);

    sample_assume(sample_add(&code, "a.cpp", "g()", "", ES_BASIC), "x");
    sample_find(&code, function, "unsafe", ES_WARNING, "old");
    code.findings.items[0].is_recorded = true;
    sample_find(&code, function, "changed", ES_ERROR, hostile);
    es_printer printer = capture();
    es_text_findings(&printer, &code.findings, ES_DETAIL_SCREEN);
    es_text_summary(&printer, &code);
    EXPECT_TEXT(es_text_tally(&printer, &code), "1 error");
    EXPECT_TEXT(release(&printer), "a.cpp:1:1: error: \\x1b[2J\"a\\\\x0a\\xff\xc3\xa9\xe2\x80\x94 [changed]\n"
                                   "2 functions: 0 NoThrow, 1 Strong, 1 Basic, 0 None; 1 assumed\n"
                                   "Recorded debt: 1 unsafe\n");

    printer = capture();
    printer.has_color = true;
    es_text_findings(&printer, &code.findings, ES_DETAIL_SCREEN);
    EXPECT_PART(release(&printer), "\033[1;31merror: \033[0m");
}

static void test_paths_from_a_subfolder(void)
{
    es_printer printer = {.arena = &test_arena, .root = "/p", .working = "/p/src/net"};

    EXPECT_TEXT(es_printer_path(&printer, "src/net/a.cpp"), "a.cpp");
    EXPECT_TEXT(es_printer_path(&printer, "lib/b.cpp"), "../../lib/b.cpp");
    EXPECT_TEXT(es_printer_path(&printer, "/usr/c.h"), "/usr/c.h");
    printer.working = "/elsewhere";
    EXPECT_TEXT(es_printer_path(&printer, "lib/b.cpp"), "/p/lib/b.cpp");
}

static void test_json(void)
{
    es_results code = {0};
    const char *kind = NULL;
    const char *reason = NULL;
    const char *name = NULL;
    int schema = 0;

    sample_find(&code, sample_add_leak(&code, "a.cpp", "n::f(int)", "", hostile), "unsafe", ES_ERROR, "x");
    ES_PUSH(&test_arena, &code.problems, (es_problem){.message = "broken"});
    es_printer printer = capture();
    es_json json = es_json_begin(printer.stream, &code);
    es_json_end(&json);
    json_t *document = json_loads(release(&printer), JSON_REJECT_DUPLICATES, NULL);
    EXPECT(json_unpack(document, "{s:i, s:[{s:s, s:s, s:[]}], s:[{s:s}], s:[{s:n}]}", "schema", &schema, "functions",
                       "kind", &kind, "reason", &reason, "evidence", "findings", "function", &name, "errors",
                       "file") == 0);
    EXPECT(schema == 1);
    EXPECT_TEXT(kind, "leak");
    EXPECT_TEXT(reason, "\033[2J\"a\\\n\xef\xbf\xbd\xc3\xa9\xe2\x80\x94");
    EXPECT_TEXT(name, "n::f");
    json_decref(document);
}

int main(void)
{
    EXPECT(mkdtemp(folder) != NULL);
    test_source_lines();
    test_explanation();
    test_findings_and_summary();
    test_paths_from_a_subfolder();
    test_json();
    EXPECT(unlink(es_path_join(&test_arena, folder, "a.cpp")) == 0 && rmdir(folder) == 0);
    return expect_finish();
}
