#include "page.h"

#include "base.h"

static void add(struct findings *findings, struct finding finding) {
    finding.key = pool_printf("%s", finding.key);
    finding.unit = pool_printf("%s", finding.unit);
    *POOL_APPEND(findings->findings, findings->count) = finding;
    facts_spelled(findings->facts, finding.key, finding.text, finding.number);
}

double finding_number(struct section *section, const char *key, double value, const char *unit) {
    if (isfinite(value)) {
        add(section->findings, (struct finding){key, unit, NULL, value});
    }
    return value;
}

double found_number(const struct section *section, const char *key) {
    for (size_t at = 0; at < section->findings->count; at++) {
        if (strcmp(section->findings->findings[at].key, key) == 0) {
            return section->findings->findings[at].number;
        }
    }
    return NAN;
}

void finding_text(struct section *section, const char *key, const char *value) {
    if (value && *value) {
        add(section->findings, (struct finding){key, "", pool_printf("%s", value), NAN});
    }
}

const char *findings_csv(const struct findings *findings) {
    struct builder csv;
    fputs("key,value,unit\n", builder_open(&csv));
    for (size_t at = 0; at < findings->count; at++) {
        const struct finding *const finding = &findings->findings[at];
        csv_write_text(csv.stream, finding->key);
        fputc(',', csv.stream);
        if (finding->text) {
            csv_write_text(csv.stream, finding->text);
        } else {
            csv_write_number(csv.stream, finding->number);
        }
        fputc(',', csv.stream);
        csv_write_text(csv.stream, finding->unit);
        fputc('\n', csv.stream);
    }
    return builder_close(&csv);
}
