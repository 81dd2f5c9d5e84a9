/* NumPy's format: a magic string, a version, the header's length, the header and the elements. The
 * header is a Python dictionary: {'descr': '<i8', 'fortran_order': False, 'shape': (3, 4), } */
#include "ids.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base.h"

/* NumPy's own limits. */
enum { LONGEST_HEADER = 10000, MOST_DIMENSIONS = 64 };

struct array {
    uint32_t element_bytes;
    bool is_signed, is_big_endian, is_fortran;
    uint64_t shape[MOST_DIMENSIONS], count;
    uint32_t dimensions;
};

/* False if the file ends first. */
static bool read_number(FILE *file, uint32_t bytes, bool is_big_endian, uint64_t *number) {
    *number = 0;
    for (uint32_t at = 0; at < bytes; at++) {
        const int byte = getc_unlocked(file);
        if (byte == EOF) {
            return false;
        }
        *number |= (uint64_t)byte << 8 * (is_big_endian ? bytes - 1 - at : at);
    }
    return true;
}

static bool read_header(struct ids *ids, FILE *file, char header[LONGEST_HEADER + 1]) {
    char magic[sizeof NPY_MAGIC - 1];
    if (memcmp(magic, NPY_MAGIC, fread(magic, 1, sizeof magic, file))) {
        return ids_refuse(ids, "header: " NEITHER_FORMAT);
    }
    const int major = getc(file), minor = getc(file);
    uint64_t length = 0;
    if (read_number(file, major == 1 ? 2 : 4, false, &length)) {
        if (major < 1 || major > 3) {
            return ids_refuse(ids, "header: version %d.%d of .npy is unknown", major, minor);
        }
        if (length > LONGEST_HEADER) {
            return ids_refuse(ids, "header: it is longer than the limit of %d bytes",
                              LONGEST_HEADER);
        }
        header[fread(header, 1, length, file)] = '\0';
    }
    return !feof(file) || ids_refuse(ids, "header: the file is cut short");
}

/* Where the value of a key starts; "" if there is no such key. */
static const char *value_for(const char *header, const char *key) {
    const char *found = strstr(header, key), *colon = found ? strchr(found, ':') : NULL;
    return colon ? colon + 1 + strspn(colon + 1, " ") : "";
}

static bool parse_type(struct ids *ids, const char *text, struct array *array) {
    char order[2], kind[2], size[2], quote[2];
    if (sscanf(text, "%*1['\"]%1[<>|]%1[iu]%1[1248]%1['\"]", order, kind, size, quote) != 4) {
        return ids_refuse(ids, "header: the type %.*s is no integer type, such as '<i8'",
                          (int)smaller(strcspn(text, ",}"), 40), *text ? text : "");
    }
    array->is_big_endian = *order == '>';
    array->is_signed = *kind == 'i';
    array->element_bytes = (uint32_t)(*size - '0');
    return true;
}

static bool parse_shape(struct ids *ids, const char *text, struct array *array) {
    double count = 1; /* which cannot wrap */
    const char *at = *text == '(' ? text + 1 : "";
    while (isdigit((unsigned char)*at) && array->dimensions < MOST_DIMENSIONS) {
        char *end = NULL;
        array->shape[array->dimensions] = strtoull(at, &end, 10);
        count *= (double)array->shape[array->dimensions++];
        at = end + strspn(end, "L, "); /* Python 2 wrote 3L */
    }
    if (*at != ')') {
        return ids_refuse(ids, "header: the shape cannot be read");
    }
    if (!(count <= MOST_IDS)) {
        return ids_refuse(ids, "header: there are more ids than the limit of %d", MOST_IDS);
    }
    array->count = (uint64_t)count;
    return true;
}

static bool parse_order(struct ids *ids, const char *text, struct array *array) {
    array->is_fortran = !strncmp(text, "True", strlen("True"));
    return array->is_fortran || !strncmp(text, "False", strlen("False")) ||
           ids_refuse(ids, "header: fortran_order is neither True nor False");
}

/* Where the file's element comes in array.flat. In Fortran's order the first index runs fastest. */
static uint64_t flat_index(const struct array *array, uint64_t stored) {
    if (!array->is_fortran) {
        return stored;
    }
    uint64_t flat = 0;
    for (uint32_t axis = 0; axis < array->dimensions; axis++) {
        flat = flat * array->shape[axis] + stored % array->shape[axis];
        stored /= array->shape[axis];
    }
    return flat;
}

static bool read_elements(struct ids *ids, FILE *file, const struct array *array) {
    const uint64_t sign_bit = (uint64_t)array->is_signed << (8 * array->element_bytes - 1);
    for (uint64_t stored = 0, id = 0; stored < array->count; stored++) {
        const uint64_t place = flat_index(array, stored);
        if (!read_number(file, array->element_bytes, array->is_big_endian, &id)) {
            return ids_refuse(ids,
                              "element %" PRIu64 ": the file is cut short, after %" PRIu64
                              " of its %" PRIu64 " ids",
                              place, stored, array->count);
        }
        if (id & sign_bit) {
            return ids_refuse(ids, "element %" PRIu64 ": id -%" PRIu64 " is negative", place,
                              2 * sign_bit - id);
        }
        if (!ids_append(ids, id, place)) {
            return false;
        }
    }
    return getc(file) == EOF ||
           ids_refuse(ids, "element %" PRIu64 ": the file goes on after the array's end",
                      array->count);
}

bool ids_parse_npy(struct ids *ids, FILE *file) {
    ids->place_name = "element";
    char header[LONGEST_HEADER + 1] = "";
    struct array array = {0};
    if (!read_header(ids, file, header) || !parse_type(ids, value_for(header, "descr"), &array) ||
        !parse_order(ids, value_for(header, "fortran_order"), &array) ||
        !parse_shape(ids, value_for(header, "shape"), &array) ||
        !read_elements(ids, file, &array)) {
        return false;
    }
    if (array.is_fortran && ids->count > 0) {
        uint32_t *const flat = or_quit(reallocarray(NULL, ids->count, sizeof *flat));
        for (uint64_t stored = 0; stored < ids->count; stored++) {
            flat[flat_index(&array, stored)] = ids->ids[stored];
        }
        free(ids->ids);
        ids->ids = flat;
    }
    return true;
}
