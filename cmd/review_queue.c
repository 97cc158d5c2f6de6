/* The review queue on a terminal. Each verdict is written at once, so leaving at any point loses nothing. */
#include "review_queue.h"
#include "audit/comparison.h"
#include "baseline/review.h"
#include "output/text/explain.h"
#include "output/text/source.h"
#include "recorded.h"

#include <ctype.h>
#include <strings.h>

enum { MOST_LINES = 80 };

typedef enum choice { CHOICE_VERDICT, CHOICE_SKIP, CHOICE_QUIT } choice;

static void print_source(es_printer *out, const es_definition *definition, uint32_t most)
{
    uint32_t count = definition->end_line - definition->first_line + 1;

    for (uint32_t i = 0; i < count && i < most; i++)
        es_print_source(out, (es_location){.file = definition->at.file, .line = definition->first_line + i}, NULL);
    if (count > most)
        es_print_line(out, "       | ... and %s; `l` lists them", es_printer_count(out, count - most, "more line"));
}

static void show(es_printer *out, es_reviewing *reviewing, const es_queue_entry *entry, uint32_t left)
{
    es_standing standing = es_standing_of(&reviewing->gate, entry->function);

    es_print_newline(out);
    es_print(out, ES_BOLD, "[%u left] %s", left, entry->function->definition->id);
    es_print_line(out, ": %s; %s", entry->why, es_printer_count(out, entry->callers, "caller"));
    if (*standing.reviewer || *standing.reason)
        es_print_line(out, "  On record%s%s: %s", *standing.reviewer ? " from " : "", standing.reviewer,
                      *standing.reason ? standing.reason : "a review without a reason");
    print_source(out, entry->function->definition, MOST_LINES);
    es_print_newline(out);
    es_explain(out, entry->function, &reviewing->audit->results.findings);
}

/* A line without the spaces around it; NULL at the end of the input. */
static const char *ask(es_printer *out, const char *prompt)
{
    char *line = NULL;
    size_t room = 0;
    const char *answer = NULL;

    es_print(out, ES_BOLD, "%s", prompt);
    fflush(out->stream);
    ssize_t length = getline(&line, &room, stdin);
    if (length > 0) {
        while (length && isspace((unsigned char)line[length - 1]))
            line[--length] = '\0';
        answer = es_arena_printf(out->arena, "%s", line + strspn(line, " \t"));
    } else {
        es_print_newline(out);
    }
    free(line);
    return answer;
}

static bool means(const char *answer, const char *word)
{
    return strcasecmp(answer, word) == 0 || (tolower((unsigned char)answer[0]) == word[0] && !answer[1]);
}

/* An empty answer asks again, so that a stray Enter records no review. */
static choice ask_level(es_printer *out, const es_result *function, es_level *level)
{
    const char *prompt = es_arena_printf(
        out->arena, "[a]ccept %s, type a level (NoThrow, Strong, Basic, None), [l]ist, [s]kip or [q]uit: ",
        es_level_name(function->level));

    for (;;) {
        const char *answer = ask(out, prompt);

        *level = function->level;
        if (!answer || means(answer, "quit"))
            return CHOICE_QUIT;
        if (means(answer, "skip"))
            return CHOICE_SKIP;
        if (means(answer, "accept") || es_level_parse(answer, level))
            return CHOICE_VERDICT;
        if (means(answer, "list"))
            print_source(out, function->definition, UINT32_MAX);
        else if (*answer)
            es_print_line(out, "\"%s\" is none of these.", answer);
    }
}

static choice ask_verdict(es_printer *out, const es_assessment *assessment, es_review *review)
{
    for (;;) {
        choice chosen = ask_level(out, assessment->function, &review->level);

        if (chosen != CHOICE_VERDICT)
            return chosen;
        const char *need = es_review_wants_reason(assessment, review->level);
        const char *reason = ask(out, need ? "Reason: " : "Reason (optional): ");
        if (!reason)
            return CHOICE_QUIT;
        review->reason = *reason ? reason : NULL;
        if (!need || *reason)
            return CHOICE_VERDICT;
        es_print_line(out, "This review %s, so it needs a reason.", need);
    }
}

bool es_review_walk(es_session *session, es_reviewing *reviewing, es_error *err)
{
    es_printer *out = &session->out;
    es_queue queue = es_review_queue(&reviewing->gate);
    es_map skipped = {0};
    uint32_t recorded = 0;

    for (choice chosen = CHOICE_SKIP; chosen != CHOICE_QUIT;) {
        const es_queue_entry *next = NULL;
        uint32_t left = 0;
        es_review review = {0};

        ES_EACH(entry, &queue) {
            if (!es_map_get(&skipped, entry->function->definition) && !left++)
                next = entry;
        }
        if (!next)
            break;
        const es_definition *definition = next->function->definition;
        show(out, reviewing, next, left);
        chosen = ask_verdict(out, es_gate_assessment(&reviewing->gate, next->function), &review);
        es_map_put(out->arena, &skipped, definition, definition);
        if (chosen != CHOICE_VERDICT)
            continue;
        if (es_review_record(reviewing, definition, review.level, review.reason, err)) {
            es_print_verdict(out, reviewing, definition, review.level);
            recorded++;
        } else if (reviewing->is_overtaken) {
            es_print_line(out, "Not recorded: %s.", err->message);
            reviewing->gate = es_comparison_settle(reviewing->audit, &reviewing->file.baseline);
        } else {
            return false;
        }
        queue = es_review_queue(&reviewing->gate); /* a verdict can settle the callers */
    }
    es_print_line(out, "Recorded %s; %s in the queue.", es_printer_count(out, recorded, "review"),
                  queue.count ? es_printer_count(out, queue.count, "function") : "nothing is");
    return true;
}
