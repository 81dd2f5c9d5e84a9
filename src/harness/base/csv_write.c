#include "csv_write.h"

#include <math.h>
#include <stdbool.h>
#include <string.h>

enum { SIGNIFICANT_DIGITS = 6, MOST_DECIMALS = 15 };

void csv_write_text(FILE *out, const char *text) {
    /* Semicolons and tabs too: a spreadsheet may take either for the separator. */
    const bool quoted = strpbrk(text, ",;\t\"\r\n");
    if (quoted) {
        fputc('"', out);
    }
    if (*text && strchr("=+-@\t\r'", *text)) {
        fputc('\'', out);
    }
    for (; *text; text++) {
        if (*text == '"') {
            fputc('"', out);
        }
        fputc(*text, out);
    }
    if (quoted) {
        fputc('"', out);
    }
}

void csv_write_number(FILE *out, double number) {
    if (!isfinite(number)) {
        return;
    }
    double decimals = 0;
    if (number != floor(number)) {
        const double whole_digits = floor(log10(fabs(number))) + 1;
        decimals = fmin(fmax(SIGNIFICANT_DIGITS - whole_digits, 0), MOST_DECIMALS);
    }
    fprintf(out, "%.*f", (int)decimals, number);
}
