/* The reader's memory goes by the number of lines and cells, so they are counted before it starts. */
#include "baseline/extent.h"

#include "base/file.h"
#include "base/limits.h"

bool es_baseline_fits(es_baseline_extent *extent, const char *name, const char *text, size_t size, es_error *err)
{
    size_t line = 1;
    size_t start = 0;

    if ((extent->bytes += size) > ES_LARGEST_FILE)
        return es_error_set(err, "%s: the baseline is larger than %d MiB", name, ES_LARGEST_FILE >> 20);
    for (size_t at = 0; at < size; at++) {
        bool ends_line = text[at] == '\n' || (text[at] == '\r' && text[at + 1] != '\n');

        if (at - start > ES_LONGEST_BASELINE_LINE)
            return es_error_set(err, "%s:%zu: the line is longer than %d KiB", name, line,
                                ES_LONGEST_BASELINE_LINE >> 10);
        if ((ends_line || text[at] == '\t') && ++extent->cells > ES_MOST_BASELINE_CELLS)
            return es_error_set(err, "%s: the baseline has more than %d cells", name, ES_MOST_BASELINE_CELLS);
        if (!ends_line)
            continue;
        if (++extent->lines > ES_MOST_BASELINE_LINES)
            return es_error_set(err, "%s: the baseline has more than %d lines", name, ES_MOST_BASELINE_LINES);
        line++;
        start = at + 1;
    }
    return true;
}
