#include "output/document/html_sections.h"

#include "output/document/opening.h"

/* Opens the object of something that is about a function. */
static void open_subject(es_html_writer *w, const es_result *function, const char *name, es_location at)
{
    es_json_open(&w->json, NULL, '{');
    es_html_link(w, "function", function);
    es_html_text(w, "name", name);
    es_html_place(w, at);
}

static void put_opening(es_html_writer *w)
{
    es_opening opening = es_opening_of(w->document);

    es_json_open(&w->json, "opening", '{');
    es_html_texts(w, "scope", &opening.scope);
    es_html_text(w, "headline", opening.headline);
    es_html_flag(w, "isClean", opening.is_clean);
    es_html_texts(w, "verdict", &opening.verdict);
    es_json_open(&w->json, "leads", '[');
    ES_EACH(lead, &opening.leads) {
        open_subject(w, lead->function, lead->name, lead->at);
        es_html_text(w, "text", lead->text);
        es_json_close(&w->json, '}');
    }
    es_json_close(&w->json, ']');
    es_json_close(&w->json, '}');
}

static void put_scope(es_html_writer *w)
{
    es_json *json = &w->json;

    es_json_open(json, "facts", '[');
    ES_EACH(fact, &w->document->facts) {
        es_json_open(json, NULL, '[');
        es_html_text(w, NULL, fact->name);
        es_html_text(w, NULL, fact->value);
        es_json_close(json, ']');
    }
    es_json_close(json, ']');
    es_json_open(json, "gaps", '[');
    ES_EACH(gap, &w->document->gaps) {
        es_json_open(json, NULL, '{');
        es_html_text(w, "file", gap->file);
        es_html_text(w, "cause", gap->cause);
        es_html_text(w, "detail", gap->detail);
        es_json_number(json, "bodies", gap->bodies);
        es_json_number(json, "lines", gap->lines);
        es_json_close(json, '}');
    }
    es_json_close(json, ']');
    es_json_open(json, "grounds", '[');
    ES_EACH(ground, &w->document->grounds) {
        es_json_open(json, NULL, '{');
        es_html_text(w, "text", (*ground)->text);
        es_html_links(w, "functions", &(*ground)->entries);
        es_json_close(json, '}');
    }
    es_json_close(json, ']');
    es_html_texts(w, "invariants", &w->document->invariants);
}

static void put_levels(es_html_writer *w)
{
    es_json_open(&w->json, "levels", '[');
    for (es_level level = ES_NOTHROW; level <= ES_NONE; level++) {
        es_json_open(&w->json, NULL, '{');
        es_html_text(w, "name", es_level_name(level));
        es_html_text(w, "meaning", es_level_meanings[level]);
        es_html_text(w, "share", es_document_share(w->document, level));
        es_json_number(&w->json, "count", w->document->counts[level]);
        es_json_number(&w->json, "assumed", w->document->assumed[level]);
        es_json_close(&w->json, '}');
    }
    es_json_close(&w->json, ']');
}

static void put_defects(es_html_writer *w)
{
    es_json_open(&w->json, "defects", '[');
    ES_EACH(defect, &w->document->defects) {
        open_subject(w, defect->root, defect->root->definition->id, defect->at);
        es_html_text(w, "kind", defect->kind);
        es_html_text(w, "reason", defect->reason);
        es_html_text(w, "when", defect->when);
        es_html_text(w, "fix", defect->fix);
        es_html_links(w, "callers", &defect->callers);
        es_html_text(w, "macro", defect->macro);
        es_html_flag(w, "isRepeat", defect->is_repeat);
        es_json_open(&w->json, "repeats", '[');
        ES_EACH(repeat, &defect->repeats)
            es_json_number(&w->json, NULL, (uint32_t)(*repeat - w->document->defects.items));
        es_json_close(&w->json, ']');
        es_json_close(&w->json, '}');
    }
    es_json_close(&w->json, ']');
}

static void put_findings(es_html_writer *w)
{
    es_json_open(&w->json, "findings", '[');
    ES_EACH(finding, &w->document->findings) {
        open_subject(w, finding->function, finding->function_name, finding->at);
        es_html_text(w, "severity", es_severity_name(finding->severity));
        es_html_flag(w, "recorded", finding->is_recorded);
        es_html_text(w, "check", finding->check);
        es_html_text(w, "message", finding->message);
        es_json_close(&w->json, '}');
    }
    es_json_close(&w->json, ']');
}

static void put_changes(es_html_writer *w)
{
    es_json_open(&w->json, "changes", '[');
    ES_EACH(change, &w->document->changes) {
        open_subject(w, change->function, change->id, change->at);
        es_html_text(w, "kind", es_change_name(change->kind));
        es_html_text(w, "message", change->message);
        es_html_texts(w, "details", &change->details);
        es_html_text(w, "diff", change->diff.text);
        es_html_flag(w, "recorded", change->is_recorded);
        es_html_text(w, "acceptance", change->acceptance);
        es_html_text(w, "reason", change->reason);
        es_json_close(&w->json, '}');
    }
    es_json_close(&w->json, ']');
}

static void put_breaches(es_html_writer *w, const char *key, const es_breaches *breaches)
{
    es_json_open(&w->json, key, '[');
    ES_EACH(breach, breaches) {
        open_subject(w, breach->function, breach->function->definition->id, breach->at);
        es_html_text(w, "message", breach->message);
        es_html_text(w, "reason", breach->reason);
        es_html_text(w, "by", breach->by);
        es_json_close(&w->json, '}');
    }
    es_json_close(&w->json, ']');
}

static void put_compliance(es_html_writer *w)
{
    es_html_text(w, "complianceLegend", es_compliance_legend);
    es_json_open(&w->json, "compliance", '[');
    ES_EACH(rule, &w->document->compliance) {
        es_json_open(&w->json, NULL, '{');
        es_html_text(w, "standard", rule->standard);
        es_html_text(w, "id", rule->id);
        es_html_text(w, "says", rule->says);
        es_html_text(w, "decided", es_decided_words(rule->decided));
        es_html_flag(w, "isChecked", rule->decided != ES_DECIDED_NOT);
        es_html_text(w, "remark", rule->remark);
        put_breaches(w, "open", &rule->open);
        put_breaches(w, "deviations", &rule->deviations);
        es_json_number(&w->json, "assumed", rule->assumed);
        es_json_close(&w->json, '}');
    }
    es_json_close(&w->json, ']');
}

void es_html_sections(es_html_writer *w)
{
    put_opening(w);
    put_scope(w);
    put_changes(w);
    put_compliance(w);
    put_levels(w);
    put_defects(w);
    put_findings(w);
}
