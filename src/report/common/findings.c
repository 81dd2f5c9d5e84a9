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
    const struct finding *const found =
        findings ? FIND(one, findings->findings, findings->count, !strcmp(one->key, key)) : NULL;
    return found ? *found : (struct finding){key, "", NULL, NAN};
}

void csv_write_row(FILE *out, const char *const *texts, const double *numbers, size_t count,
                   const char *last) {
    for (; *texts; texts++) {
        csv_write_text(out, *texts);
        fputc(',', out);
    }
    for (size_t at = 0; at < count; at++) {
        csv_write_number(out, numbers[at]);
        fputc(',', out);
    }
    csv_write_text(out, last);
    fputc('\n', out);
}

const char *findings_csv(const struct findings *findings) {
    struct builder csv;
    fputs("key,value,unit\n", builder_open(&csv));
    foreach (finding, findings->findings, findings->count) {
        const char *const texts[] = {finding->key, finding->text, NULL};
        csv_write_row(csv.stream, texts, &finding->number, finding->text ? 0 : 1, finding->unit);
    }
    return builder_close(&csv);
}
