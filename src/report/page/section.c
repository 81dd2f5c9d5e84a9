#include "page.h"

enum { MOST_SECTIONS = 128 };

static struct section_kind entries[MOST_SECTIONS];
static size_t entry_count;

/* The linker decides who registers first, so ties go by name. */
void section_register(struct section_kind kind) {
    if (entry_count == MOST_SECTIONS) {
        quit(EXIT_FAILED, "the report has more than %d sections", MOST_SECTIONS);
    }
    size_t at = entry_count++;
    for (; at > 0 &&
           (entries[at - 1].order == kind.order ? strcmp(entries[at - 1].name, kind.name) > 0
                                                : entries[at - 1].order > kind.order);
         at--) {
        entries[at] = entries[at - 1];
    }
    entries[at] = kind;
}

static bool is_registered(const char *name) {
    bool found = false;
    for (size_t at = 0; at < entry_count; at++) {
        found |= strcmp(entries[at].name, name) == 0;
    }
    return found;
}

/* For a benchmark with no section of its own: the range of each result, variant by variant. */
static void describe_plainly(struct section *section) {
    static const char *const results[] = {"latency_ns", "latency_cycles", "gops_per_s", "gb_per_s"};
    facts_flag(section->facts, "plain", true);
    const struct groups variants = rows_grouped(section->rows, "variant");
    for (const struct rows *rows = variants.groups; rows < variants.groups + variants.count;
         rows++) {
        for (size_t at = 0; at < COUNT_OF(results); at++) {
            if (rows_max(*rows, results[at]) >= 0) {
                struct facts *const range = facts_item(section->facts, "ranges");
                facts_text(range, "variant", rows_text(*rows, 0, "variant"));
                facts_text(range, "result", results[at]);
                facts_number(range, "rows", (double)rows->count);
                facts_number(range, "least", rows_min(*rows, results[at]));
                facts_number(range, "median", rows_median(*rows, results[at]));
                facts_number(range, "most", rows_max(*rows, results[at]));
            }
        }
    }
}

bool section_shows(const struct section *section, const struct figure *figure) {
    return strcmp(figure->section, section->name) == 0 &&
           strcmp(figure->only, section->run->is_host ? "gpu" : "host") != 0;
}

static void add_section(struct sections *all, struct section section, struct section_kind entry) {
    section.name = entry.name;
    section.rows = run_rows(section.run, entry.name);
    if (!entry.of_whole_run && section.rows.count == 0) {
        return;
    }
    section.facts = facts_new(section.findings->facts);
    section.title = entry.title;
    section.question = entry.question;
    section.wording = wording_new();
    entry.describe(&section);
    for (size_t at = 0; at < section.figures.count; at++) {
        if (section_shows(&section, &section.figures.figures[at])) {
            figure_add_run(&section.figures.figures[at], section.run, NULL, section.facts);
        }
    }
    *POOL_APPEND(all->sections, all->count) = section;
}

struct sections sections_describe(const struct run *run, struct figures figures,
                                  struct findings *findings) {
    const struct section blank = {.run = run, .figures = figures, .findings = findings};
    struct sections all = {0};
    for (size_t at = 0; at < entry_count; at++) {
        add_section(&all, blank, entries[at]);
    }
    for (size_t at = 0; at < run->benchmark_count; at++) {
        const char *const name = run->benchmarks[at].name;
        if (!is_registered(name)) {
            add_section(&all, blank, (struct section_kind){name, .describe = describe_plainly});
        }
    }
    return all;
}
