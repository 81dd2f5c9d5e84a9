/* Numbers and users' text, as they stand in a sentence. */
#include "common.h"

const char *as_fixed(double number, int decimals) {
    if (!isfinite(number)) {
        return NOT_MEASURED;
    }
    const char *text = pool_printf("%.*f", decimals, fabs(number));
    const int whole_digits = (int)strcspn(text, ".");
    for (int comma = whole_digits - 3; whole_digits > 4 && comma > 0; comma -= 3) {
        text = pool_printf("%.*s,%s", comma, text, text + comma);
    }
    return number < 0 && strpbrk(text, "123456789") ? joined("-", "", text) : text;
}

const char *as_whole(double number) { return as_fixed(number, 0); }

const char *as_number(double number) {
    /* 9.996 rounds to 10.0, and so has the decimals of a number above ten. */
    const double magnitude = floor(log10(fabs(number) * 1.0005));
    return as_fixed(number, number == floor(number) ? 0 : (int)fmin(fmax(2 - magnitude, 0), 9));
}

const char *as_size(double bytes) {
    const double whole = fmin(fmax(round(bytes), 0), (double)LARGEST_SIZE);
    return isfinite(bytes) ? size_text((uint64_t)whole) : NOT_MEASURED;
}

const char *as_cell(double number) {
    struct builder text;
    csv_write_number(builder_open(&text), number);
    return builder_close(&text);
}

char *in_lower_case(const char *text) {
    char *const lower = pool_printf("%s", text);
    for (char *letter = lower; *letter; letter++) {
        *letter = (char)tolower((unsigned char)*letter);
    }
    return lower;
}

const char *as_text(const char *text) {
    char *const plain = pool_printf("%s", text);
    for (char *at = plain; *at; at++) {
        /* Some terminals also obey the controls U+0080 to U+009F. */
        if (*at == '\xc2' && (at[1] & 0xe0) == 0x80) {
            at[0] = at[1] = ' ';
        } else if (iscntrl((unsigned char)*at)) {
            *at = ' ';
        }
    }
    return plain;
}

const char *as_html(const char *text) {
    text = replaced(replaced(replaced(as_text(text), "&", "&amp;"), "<", "&lt;"), ">", "&gt;");
    return replaced(replaced(text, "\"", "&quot;"), "'", "&#39;");
}

const char *sentence(const char *format, ...) {
    const char *const text = FORMATTED(format);
    return strstr(text, NOT_MEASURED) ? "" : text;
}

const char *listed_slot(const char *slot, const void *pairs) {
    for (const char *const *pair = pairs; *pair; pair += 2) {
        if (strcmp(pair[0], slot) == 0) {
            return pair[1];
        }
    }
    quit(EXIT_FAILED, "there is no slot {{%.80s}}", slot);
}

const char *slots_filled(const char *text, slot_filler *fill, const void *context) {
    struct builder filled;
    builder_open(&filled);
    for (const char *open, *close; (open = strstr(text, "{{")) && (close = strstr(open, "}}"));
         text = close + 2) {
        fprintf(filled.stream, "%.*s%s", (int)(open - text), text,
                fill(pool_copy(open + 2, (size_t)(close - open - 2)), context));
    }
    fputs(text, filled.stream);
    return builder_close(&filled);
}
