#include "common.h"

double findings_add(struct findings *findings, const char *key, double number, const char *unit) {
    if (isfinite(number)) {
        *POOL_APPEND(findings->findings, findings->count) =
            (struct finding){as_text(key), as_text(unit), NULL, number};
    }
    return number;
}

void findings_add_text(struct findings *findings, const char *key, const char *text) {
    if (text && *text) {
        *POOL_APPEND(findings->findings, findings->count) =
            (struct finding){as_text(key), "", pool_printf("%s", text), NAN};
    }
}

struct finding findings_find(const struct findings *findings, const char *key) {
    for (size_t at = 0; findings && at < findings->count; at++) {
        if (strcmp(findings->findings[at].key, key) == 0) {
            return findings->findings[at];
        }
    }
    return (struct finding){key, "", NULL, NAN};
}

const char *findings_csv(const struct findings *findings) {
    struct builder csv;
    fputs("key,value,unit\n", builder_open(&csv));
    foreach (finding, findings->findings, findings->count) {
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
