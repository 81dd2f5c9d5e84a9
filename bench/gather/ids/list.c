/* The list itself, whatever its file was. */
#include "ids.h"

#include "random.h"

/* Both are zip archives, and PyTorch's holds a pickle, which only Python can read. */
static const char *conversion_of(const char *path) {
    const char *const quoted = strpbrk(path, "\"\\") ? "FILE" : pool_printf("\"%s\"", path);
    if (!fnmatch("*.npz", path, FNM_CASEFOLD)) {
        return pool_printf(
            "import numpy; (ids,) = numpy.load(%s).values(); numpy.save(\"ids.npy\", ids)", quoted);
    }
    return fnmatch("*.pt?(h)", path, FNM_CASEFOLD | FNM_EXTMATCH)
               ? ""
               : pool_printf("import numpy, torch; numpy.save(\"ids.npy\", torch.load(%s, "
                             "\"cpu\").numpy())",
                             quoted);
}

void ids_refuse(const struct ids *ids, const char *format, ...) {
    const char *const place =
        ids->place_name ? pool_printf("%s %" PRIu64 ": ", ids->place_name, ids->place) : "";
    const char *const cause = joined(FORMATTED(format), ", and ", ids->hint ? ids->hint : "");
    quit(EXIT_USAGE, "%s: %s%s", ids->path, place,
         joined(cause, "; convert it in Python: ", conversion_of(ids->path)));
}

void ids_append(struct ids *ids, uint64_t bits, bool is_negative) {
    if (is_negative && (int64_t)bits == -1) {
        ids->padding++;
        return;
    }
    const uint64_t id = ids->options.hash ? random_word(0, bits) >> 32 : bits;
    IDS_REFUSE_IF(id > UINT32_MAX && is_negative, ids,
                  "id %" PRId64 " is negative, and only -1 is padding; " HASH_HINT, (int64_t)id);
    IDS_REFUSE_IF(id > UINT32_MAX, ids, "id %" PRIu64 " has more than 32 bits; " HASH_HINT, id);
    IDS_REFUSE_IF(ids->count == MOST_IDS, ids, "there are more ids than the limit of %d", MOST_IDS);
    if (ids->count == 0 || is_power_of_two(ids->count)) {
        ids->ids = or_quit(reallocarray(ids->ids, larger(2 * ids->count, 1), sizeof *ids->ids));
    }
    if (ids->count == 0 || id > ids->largest) {
        ids->largest = (uint32_t)id;
        ids->largest_place = ids->place;
    }
    ids->ids[ids->count++] = (uint32_t)id;
}

uint64_t ids_table_bytes(const struct ids *ids, uint64_t bytes, uint64_t row_bytes) {
    REFUSE_IF(ids->options.hash && (bytes < row_bytes || bytes / row_bytes - 1 > UINT32_MAX),
              "--hash needs --bytes, the size of a table of 1 to 2^32 rows");
    const uint64_t rows = bytes ? bytes / row_bytes : (uint64_t)ids->largest + 1;
    REFUSE_IF(!ids->options.hash && ids->largest >= rows,
              "%s: %s %" PRIu64 ": id %" PRIu32 " is beyond --bytes, which holds %" PRIu64
              " rows of %" PRIu64 " bytes",
              ids->path, ids->place_name, ids->largest_place, ids->largest, rows, row_bytes);
    return rows * row_bytes;
}

void ids_place(const struct ids *ids, uint64_t table_rows, uint32_t *rows) {
    for (uint64_t at = 0; at < ids->count; at++) {
        rows[at] = ids->options.hash ? (uint32_t)(ids->ids[at] * table_rows >> 32) : ids->ids[at];
    }
}

/* By one byte at a time, the lowest first, so that the time is in proportion to the count. After
 * four passes the ids are back in the caller's array. */
void ids_sort(uint32_t *ids, uint64_t count) {
    uint32_t *const spare = or_quit(reallocarray(NULL, count, sizeof *ids));
    for (uint32_t pass = 0; pass < sizeof *ids; pass++) {
        const uint32_t *from = pass % 2 ? spare : ids, shift = 8 * pass;
        uint32_t *to = pass % 2 ? ids : spare;
        uint64_t starts[UINT8_MAX + 2] = {0};
        for (uint64_t at = 0; at < count; at++) {
            starts[(uint8_t)(from[at] >> shift) + 1]++;
        }
        for (uint32_t byte = 0; byte < UINT8_MAX; byte++) {
            starts[byte + 1] += starts[byte];
        }
        for (uint64_t at = 0; at < count; at++) {
            to[starts[(uint8_t)(from[at] >> shift)]++] = from[at];
        }
    }
    free(spare);
}
