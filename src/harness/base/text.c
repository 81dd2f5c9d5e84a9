/* Text that comes in as UTF-8, and goes out as cells of a CSV file. */
#include "base.h"

enum { SIGNIFICANT_DIGITS = 6, MOST_DECIMALS = 15 };

char *file_read_within(const char *path, size_t most_bytes, size_t *length) {
    FILE *const in = strcmp(path, "-") == 0 ? stdin : fopen(path, "rb");
    REFUSE_IF(!in, "cannot read %s: %s", path, strerror(errno));
    struct builder content;
    builder_open(&content);
    char chunk[BUFSIZ];
    size_t total = 0;
    while (total <= most_bytes && !feof(in) && !ferror(in)) {
        total += fwrite(chunk, 1, fread(chunk, 1, sizeof chunk, in), content.stream);
    }
    const int cause = ferror(in) ? errno : 0;
    if (in != stdin) {
        fclose(in);
    }
    char *const text = builder_close(&content);
    REFUSE_IF(cause, "cannot read %s: %s", path, strerror(cause));
    REFUSE_IF(total > most_bytes, "%s is larger than the limit of %s", path, size_text(most_bytes));
    if (length) {
        *length = total;
    }
    return text;
}

/* A character's first byte starts with as many ones as it has bytes, and each later one with 10. */
bool text_is_utf8(const char *bytes, size_t count) {
    static const uint32_t least_code[] = {[0] = 1, [2] = 0x80, [3] = 0x800, [4] = 0x10000};
    const uint8_t *at = (const uint8_t *)bytes, *const end = at + count;
    while (at < end) {
        /* Nearly always, and a fleet's runs are half a gigabyte. */
        uint64_t eight = 0;
        if (end - at >= (ptrdiff_t)sizeof eight) {
            memcpy(&eight, at, sizeof eight);
        }
        const bool are_ascii = !((eight | (eight - UINT64_MAX / 0xff)) & UINT64_MAX / 0xff * 0x80);
        if (are_ascii || (int8_t)*at > 0) {
            at += are_ascii ? sizeof eight : 1;
            continue;
        }
        const int ones = __builtin_clz(~((uint32_t)*at << 24));
        if (ones == 1 || ones > 4 || ones > end - at) {
            return false;
        }
        uint32_t code = *at++ & (0x7fU >> ones);
        for (int later = 1; later < ones; later++) {
            if (*at >> 6 != 2) {
                return false;
            }
            code = code << 6 | (*at++ & 0x3fU);
        }
        const bool is_surrogate = code >= 0xd800 && code <= 0xdfff;
        if (code < least_code[ones] || code > 0x10ffff || is_surrogate) {
            return false;
        }
    }
    return true;
}

size_t text_mark_bytes(const char *bytes, size_t count) {
    static const char mark[] = "\xef\xbb\xbf";
    return count >= strlen(mark) && !memcmp(bytes, mark, strlen(mark)) ? strlen(mark) : 0;
}

char *text_trimmed(char *text) {
    text += strspn(text, " \t\n");
    for (size_t length = strlen(text); length && strchr(" \t\n", text[length - 1]);) {
        text[--length] = '\0';
    }
    return text;
}

const char *as_shell_word(const char *text) {
    const bool is_plain = fnmatch("*[!A-Za-z0-9_./:,+-]*", text, 0);
    return is_plain ? text : pool_printf("'%s'", replaced(text, "'", "'\"'\"'"));
}

bool text_hides_digits(const char *text, double number) {
    const char *const exponent = strpbrk(text, "eE");
    const double shown = exponent ? (double)(exponent - text - (strpbrk(text, ".,") != NULL)) : 0;
    return exponent && shown <= log10(number) && !(*exponent == 'e' && shown <= 2);
}

bool write_whole(int file, const char *line, size_t bytes) {
    for (size_t sent = 0; sent < bytes;) {
        const ssize_t taken = write(file, line + sent, bytes - sent);
        const int cause = errno;
        if (taken < 0 && cause != EINTR) {
            const off_t end = lseek(file, 0, SEEK_CUR);
            if (sent && end >= 0 && ftruncate(file, end - (off_t)sent)) {
                message("the last row is cut short");
            }
            errno = cause;
            return false;
        }
        sent += taken < 0 ? 0 : (size_t)taken;
    }
    return true;
}

void csv_write_text(FILE *out, const char *text) {
    /* Semicolons and tabs too: a spreadsheet may take either for the separator. */
    const char *const quote = strpbrk(text, ",;\t\"\r\n") ? "\"" : "";
    const bool is_formula = *text && strchr("=+-@\t\r'", *text);
    fprintf(out, "%s%s%s%s", quote, is_formula ? "'" : "", replaced(text, "\"", "\"\""), quote);
}

void csv_write_number(FILE *out, double number) {
    if (isfinite(number)) {
        const double whole_digits = floor(log10(fabs(number))) + 1;
        const double decimals = fmin(fmax(SIGNIFICANT_DIGITS - whole_digits, 0), MOST_DECIMALS);
        fprintf(out, "%.*f", number == floor(number) ? 0 : (int)decimals, number);
    }
}
