/* NumPy's format: a magic string, a version, the header's length, the header and the elements. The
 * header is a Python dictionary: {'descr': '<i8', 'fortran_order': False, 'shape': (3, 4), } */
#include "ids.h"

/* NumPy's own limits. */
enum { LONGEST_HEADER = 10000, MOST_DIMENSIONS = 64 };
#define CUT_SHORT "the file is cut short"

struct array {
    uint32_t element_bytes;
    bool is_signed, is_big_endian, is_fortran;
    uint64_t shape[MOST_DIMENSIONS], count;
    uint32_t dimensions;
};

static uint64_t number_at(const uint8_t *bytes, uint32_t count, bool is_big_endian) {
    uint64_t number = 0;
    for (uint32_t at = 0; at < count; at++) {
        number = number << 8 | bytes[is_big_endian ? at : count - 1 - at];
    }
    return number;
}

static const char *read_header(const struct ids *ids, FILE *file) {
    char magic[sizeof NPY_MAGIC - 1];
    IDS_REFUSE_IF(memcmp(magic, NPY_MAGIC, fread(magic, 1, sizeof magic, file)), ids,
                  "header: " NEITHER_FORMAT);
    const int major = getc(file), minor = getc(file);
    uint8_t length_bytes[4] = {0};
    IDS_REFUSE_IF(!fread(length_bytes, major == 1 ? 2 : 4, 1, file), ids, "header: " CUT_SHORT);
    IDS_REFUSE_IF(major < 1 || major > 3, ids, "header: version %d.%d of .npy is unknown", major,
                  minor);
    const uint64_t length = number_at(length_bytes, sizeof length_bytes, false);
    IDS_REFUSE_IF(length > LONGEST_HEADER, ids, "header: it is longer than the limit of %d bytes",
                  LONGEST_HEADER);
    char *const header = POOL_NEW(char, length + 1);
    IDS_REFUSE_IF(fread(header, 1, length, file) < length, ids, "header: " CUT_SHORT);
    return header;
}

/* Where the value of a key starts; "" if there is no such key. */
static const char *value_for(const char *header, const char *key) {
    const char *found = strstr(header, key), *colon = found ? strchr(found, ':') : NULL;
    return colon ? colon + 1 + strspn(colon + 1, " ") : "";
}

static void parse_type(const struct ids *ids, const char *text, struct array *array) {
    char order[2], kind[2], size[2], quote[2];
    IDS_REFUSE_IF(sscanf(text, "%*1['\"]%1[<>|]%1[iu]%1[1248]%1['\"]", order, kind, size, quote) !=
                      4,
                  ids, "header: the type %.*s is no integer type; save array.astype(int)",
                  (int)smaller(strcspn(text, ",}"), 40), text);
    array->is_big_endian = *order == '>';
    array->is_signed = *kind == 'i';
    array->element_bytes = (uint32_t)(*size - '0');
}

static void parse_shape(const struct ids *ids, const char *text, struct array *array) {
    double count = 1; /* which cannot wrap */
    const char *at = *text == '(' ? text + 1 : "";
    while (isdigit((unsigned char)*at) && array->dimensions < MOST_DIMENSIONS) {
        char *end = NULL;
        array->shape[array->dimensions] = strtoull(at, &end, 10);
        count *= (double)array->shape[array->dimensions++];
        at = end + strspn(end, "L, "); /* Python 2 wrote 3L */
    }
    IDS_REFUSE_IF(*at != ')', ids, "header: the shape cannot be read");
    IDS_REFUSE_IF(!(count <= MOST_IDS), ids, "header: there are more ids than the limit of %d",
                  MOST_IDS);
    array->count = (uint64_t)count;
}

/* Where element `flat` of array.flat is stored. In Fortran's order the first index runs fastest. */
static uint64_t stored_index(const struct array *array, uint64_t flat) {
    uint64_t stored = 0;
    for (uint32_t axis = array->dimensions; axis-- > 0; flat /= array->shape[axis]) {
        stored = stored * array->shape[axis] + flat % array->shape[axis];
    }
    return stored;
}

static void take_elements(struct ids *ids, const uint8_t *bytes, const struct array *array) {
    const uint64_t top_bit = UINT64_C(1) << (8 * array->element_bytes - 1);
    for (uint64_t flat = 0; flat < array->count; flat++) {
        const uint64_t stored = array->is_fortran ? stored_index(array, flat) : flat;
        const uint64_t bits = number_at(bytes + stored * array->element_bytes, array->element_bytes,
                                        array->is_big_endian);
        ids->place = flat;
        /* A cast to an unsigned type turns -1 into all ones. */
        const bool is_cast = array->element_bytes >= 4 && bits == (top_bit << 1) - 1;
        const uint64_t sign_bit = array->is_signed || is_cast ? top_bit : 0;
        ids_append(ids, (bits ^ sign_bit) - sign_bit, bits & sign_bit);
    }
}

void ids_parse_npy(struct ids *ids, FILE *file) {
    const char *const header = read_header(ids, file);
    const char *const order = value_for(header, "fortran_order");
    struct array array = {.is_fortran = *order == 'T'};
    parse_type(ids, value_for(header, "descr"), &array);
    IDS_REFUSE_IF(fnmatch("@(True|False)*", order, FNM_EXTMATCH), ids,
                  "header: fortran_order is neither True nor False");
    parse_shape(ids, value_for(header, "shape"), &array);
    IDS_REFUSE_IF(ids->options.column && strcasecmp(ids->options.column, "all"), ids,
                  "header: --column is for text; save array[:, column] instead");
    ids->buffer = or_quit(calloc(array.count + 1, array.element_bytes));
    ids->place_name = "element";
    ids->place = fread(ids->buffer, array.element_bytes, array.count, file);
    IDS_REFUSE_IF(ids->place < array.count, ids, CUT_SHORT " of its %" PRIu64 " ids", array.count);
    IDS_REFUSE_IF(getc(file) != EOF, ids, "the file goes on after the array's end");
    take_elements(ids, ids->buffer, &array);
}
