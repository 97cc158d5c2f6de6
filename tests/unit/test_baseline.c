/* The baseline's text. */
#include "base/file.h"
#include "sample.h"

#include <unistd.h>

#define FORMAT "# esaudit baseline 1\n"
#define HEADER "file\tfunction\tlevel\tstatus\thash\tderived\tbasis\taccepted\tvariant\treason\treviewer\tbody\n"
#define FIRST "a.cpp\tf()\tNoThrow\tderived\t00000000000000aa\tNoThrow noexcept\t\t\t\t\t\t\n"
#define SECOND                                                                                   \
    "b.cpp\tg(int, char)\tStrong\treviewed\t00000000000000bb\tBasic\tsaw:1 saw:2\tx:3\t\tit is " \
    "\"fine\"\tZo\xc3\xab\t00000000000000cc\n"
#define CANONICAL FORMAT "# analysis 3\n" HEADER FIRST SECOND

/* The canonical form of `text`, or the error. */
static const char *reread(const char *text)
{
    es_baseline baseline;
    es_error err;

    if (!es_baseline_parse(&test_arena, "b.tsv", text, strlen(text), &baseline, &err))
        return es_arena_strdup(&test_arena, err.message);
    return es_baseline_format(&test_arena, &baseline);
}

static const char *with(const char *text, const char *old, const char *new)
{
    const char *found = strstr(text, old);

    if (!found)
        return text;
    return es_arena_printf(&test_arena, "%.*s%s%s", (int)(found - text), text, new,
                           with(found + strlen(old), old, new));
}

static void test_tolerated_forms(void)
{
    EXPECT_TEXT(reread(CANONICAL), CANONICAL);
    EXPECT_TEXT(reread("\xef\xbb\xbf" CANONICAL), CANONICAL);
    EXPECT_TEXT(reread(with(CANONICAL, "\n", "\r\n")), CANONICAL);
    EXPECT_TEXT(reread(with(CANONICAL, "\n", "\r")), CANONICAL);
    EXPECT_TEXT(reread(with(CANONICAL, "\n", "\t\t\n\n \t\n")), CANONICAL);
    EXPECT_TEXT(reread(with(CANONICAL, "\t", " \t ")), CANONICAL);
    EXPECT_TEXT(reread(with(CANONICAL, "\t\t\t\t\t\t\n", "\n")), CANONICAL);
    EXPECT_TEXT(reread(with(CANONICAL, "cc\n", "CC")), CANONICAL);
    EXPECT_TEXT(reread(with(with(CANONICAL, "NoThrow", "nothrow"), "reviewed", "Reviewed")), CANONICAL);
    EXPECT_TEXT(reread(SECOND "# analysis 3\n" FIRST HEADER FIRST FORMAT), CANONICAL);

    const char *quoted = with(with(with(CANONICAL, "\"", "\"\""), "\t", "\"\t\""), "\n", "\"\r\n\"");
    EXPECT_TEXT(reread(es_arena_printf(&test_arena, "\"%s\"", quoted)), CANONICAL);
    EXPECT_TEXT(
        reread(FORMAT "Derived\thash\tstatus\tlevel\tfunction\tfile\nNoThrow noexcept\taa\t\tNoThrow\tf()\ta.cpp"),
        FORMAT HEADER FIRST);
}

static void test_nothing_is_lost(void)
{
    EXPECT_PART(reread(CANONICAL "# Ask the storage team first\n"), "# Ask the storage team first\n" HEADER);
    EXPECT_PART(reread(with(CANONICAL, "\tStrong", "\tStrnog")), "\tStrnog\t");
    EXPECT_PART(reread(with(CANONICAL, "it is \"fine\"", "\"two\r\nlines\"")), "\ttwo\\nlines\t");
    EXPECT_PART(reread(with(CANONICAL, "it is \"fine\"", "\"fast\" path, C:\\dir")), "\t\\\"fast\" path, C:\\\\dir\t");
    EXPECT_PART(reread(with(with(CANONICAL, "f()", "\"f()"), "it is \"fine\"", "6\"")), "\nb.cpp\tg(int, char)\t");
}

static void test_any_text_survives(void)
{
    static const char *const texts[] = {"a\tb\r\nc",  "=1+1",    "#x",      "\"q\"",     " padded ",
                                        "\\n\\x41\\", "caf\xe9", "\033[2J", "<<<<<<< x", "@a"};
    es_results code = {0};

    sample_add(&code, "a.cpp", "f()", "{}", ES_BASIC);
    for (size_t i = 0; i < ES_COUNT(texts); i++) {
        es_baseline baseline = sample_init(&code);
        es_error err;

        baseline.rows.items[0].file = baseline.rows.items[0].reason = texts[i];
        const char *text = es_baseline_format(&test_arena, &baseline);
        EXPECT(!strpbrk(text, "\r\033\xe9") && !strstr(text, "\t=") && !strstr(text, "\t@"));
        EXPECT(es_baseline_parse(&test_arena, "b.tsv", text, strlen(text), &baseline, &err));
        EXPECT_TEXT(baseline.rows.items[0].file, texts[i]);
        EXPECT_TEXT(baseline.rows.items[0].reason, texts[i]);
    }
}

static void test_refusals(void)
{
    es_baseline baseline = {.revision = 9};
    es_error err;

    EXPECT_PART(reread(""), "b.tsv: the baseline is empty");
    EXPECT_PART(reread(HEADER FIRST), "b.tsv: this is no esaudit baseline");
    EXPECT_PART(reread(FORMAT FIRST), "b.tsv:2: the header row");
    EXPECT_PART(reread(with(CANONICAL, "baseline 1", "baseline 2")), "b.tsv:1: the baseline has format 2");
    EXPECT_PART(reread(with(CANONICAL, "\t", ",")), "b.tsv:3: the cells are not separated by tabs");
    EXPECT_PART(reread(with(CANONICAL, "reason", "raeson")),
                "b.tsv:3: unknown column \"raeson\"; did you mean reason?");
    EXPECT_PART(reread(with(CANONICAL, "\thash", "")), "b.tsv:3: the header row lacks the column \"hash\"");
    EXPECT_PART(reread(with(CANONICAL, "\tbody", "\thash")), "b.tsv:3: the column \"hash\" appears twice");
    EXPECT_PART(reread(with(CANONICAL, "reviewed", "reviewd")), "b.tsv:5: unknown status \"reviewd\"; did you mean");
    EXPECT_PART(reread(with(CANONICAL, "Basic", "Basik")), "b.tsv:5: \"Basik\" in the column \"derived\"");
    EXPECT_PART(reread(with(CANONICAL, "00000000000000aa", "1.2E+15")), "a spreadsheet");
    EXPECT_PART(reread(with(CANONICAL, "00000000000000aa", "1,2E+15")), "a spreadsheet");
    EXPECT_PART(reread(with(CANONICAL, "00000000000000aa", "123400000000000000000")), "a spreadsheet");
    EXPECT_PART(reread(with(CANONICAL, "\tbody", "\tbody\tRemarks")), "unknown column \"Remarks\", which `update`");
    EXPECT_PART(reread("Our levels\n" CANONICAL), "a title or a note starts with #");
    EXPECT_PART(reread(with(CANONICAL, "cc\n", "cc\tmore\n")), "b.tsv:5: the row has 13 cells");
    EXPECT_PART(reread(CANONICAL "c.cpp h() Basic\n"), "b.tsv:6: the row names no function");
    EXPECT_PART(reread(CANONICAL "a.cpp\tf()\tBasic\n"), "b.tsv:6: f() has a different row at line 4");
    EXPECT_PART(reread(CANONICAL "<<<<<<< HEAD\n"), "b.tsv:6: a merge conflict");
    EXPECT_PART(reread(with(CANONICAL, "\xc3\xab", "\xeb")), "b.tsv:5: the byte 0xeb is not UTF-8");
    EXPECT_PART(reread("\xff\xfe#"), "UTF-16");
    EXPECT(!es_baseline_parse(&test_arena, "b.tsv", CANONICAL, sizeof CANONICAL, &baseline, &err));
    EXPECT_PART(err.message, "b.tsv:6: there is a NUL byte");
    EXPECT(baseline.revision == 9);
}

static void test_writing(void)
{
    char folder[] = "baseline-XXXXXX";
    es_baseline baseline = {.revision = 4};
    es_baseline read = {0};
    es_error err;
    bool is_changed = false;
    bool is_found = false;

    EXPECT(mkdtemp(folder) != NULL);
    const char *path = es_path_join(&test_arena, folder, "b.tsv");
    EXPECT(es_baseline_write(&test_arena, path, &baseline, &is_changed, &err) && is_changed);
    EXPECT(es_baseline_write(&test_arena, path, &baseline, &is_changed, &err) && !is_changed);
    EXPECT(es_baseline_load(&test_arena, NULL, path, "b.tsv", &read, &is_found, &err) && is_found &&
           read.revision == 4);
    EXPECT(!es_baseline_write(&test_arena, es_path_join(&test_arena, path, "below"), &baseline, &is_changed, &err));
    EXPECT_PART(err.message, path);
    EXPECT(unlink(path) == 0 && rmdir(folder) == 0);
}

int main(void)
{
    test_tolerated_forms();
    test_nothing_is_lost();
    test_any_text_survives();
    test_refusals();
    test_writing();
    return expect_finish();
}
