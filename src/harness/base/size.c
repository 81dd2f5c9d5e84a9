#include "base.h"

static const char digits[] = "0123456789";
static const char unit_letters[] = "KMGT";

static const char *after_blanks(const char *text) { return text + strspn(text, " \t"); }

/* Reads "", "B", "K", "KB" or "KiB" in any case; 0 for anything else. */
static uint64_t unit_bytes(const char *text) {
    uint64_t bytes = 1;
    const char *letter = *text ? strchr(unit_letters, toupper((unsigned char)*text)) : NULL;
    if (letter) {
        bytes <<= 10 * (letter - unit_letters + 1);
        text++;
        text += tolower((unsigned char)*text) == 'i';
    }
    text += tolower((unsigned char)*text) == 'b';
    return *after_blanks(text) ? 0 : bytes;
}

/* A double holds every whole number up to LARGEST_SIZE exactly. If it `rounds`, 1.1K is the
 * nearest whole number. */
static const char *parse(const char *text, const char *malformed, bool rounds, uint64_t *number) {
    text = after_blanks(text);
    if (text[0] == '-' && isdigit((unsigned char)text[1])) {
        return "is negative";
    }
    /* strtod would also take signs, "inf" and hex. */
    if (!strspn(text, digits) || !strncasecmp(text, "0x", 2)) {
        return malformed;
    }
    char *end = NULL;
    const double mantissa = strtod(text, &end);
    const uint64_t unit = unit_bytes(after_blanks(end));
    if (!unit) {
        return malformed;
    }
    if (unit == 1 && end - text > 4 && !strncmp(end - 4, ".000", 4)) {
        return "is ambiguous, so write it with no dot";
    }
    const double product = mantissa * (double)unit;
    if (product > (double)LARGEST_SIZE) {
        return "is too large";
    }
    if ((unit == 1 || !rounds) && product != floor(product)) {
        return "is not a whole number";
    }
    *number = (uint64_t)llround(product);
    return NULL;
}

const char *size_parse(const char *text, uint64_t *bytes) {
    return parse(text, "is not a size such as 4096, 32K or 1.5G", true, bytes);
}

const char *count_parse(const char *text, uint64_t *count) {
    static const char malformed[] = "is not a whole number";
    return strpbrk(text, "bB") ? malformed : parse(text, malformed, false, count);
}

double decimal_parse(const char *text) {
    char *end = NULL;
    const double number = strtod(text, &end);
    return end > text && !*end && !text[strspn(text, "0123456789.")] ? number : NAN;
}

const char *size_text(uint64_t bytes) {
    static const char *const units[] = {"B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
    double scaled = (double)bytes;
    size_t unit = 0;
    for (; scaled >= 1023.5 && unit + 1 < COUNT_OF(units); unit++) {
        scaled /= 1024;
    }
    return pool_printf("%.*g %s", scaled >= 999.5 ? 4 : 3, scaled, units[unit]);
}

const char *digest_text(const uint8_t digest[DIGEST_BYTES]) {
    char hex[2 * DIGEST_BYTES + 1];
    for (size_t byte = 0; byte < DIGEST_BYTES; byte++) {
        snprintf(&hex[2 * byte], sizeof "ff", "%02x", digest[byte]);
    }
    return joined("0x", "", hex);
}
