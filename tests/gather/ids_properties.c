#undef NDEBUG
#include "ids_properties.h"

#include <assert.h>

#include "random.h"

struct ids ids_parse_bytes(const char *bytes, size_t count, struct ids_options options) {
    FILE *file = count ? fmemopen((char *)bytes, count, "rb") : fopen("/dev/null", "rb");
    assert(file);
    static struct ids ids;
    ids = (struct ids){"file", options};
    jmp_buf landing;
    quit_landing = &landing;
    if (setjmp(landing)) {
        assert(ids.count == 0 ||
               strstr(quit_cause, pool_printf("file: %s ", ids.place_name)) == quit_cause);
        free(ids.ids);
        free(ids.buffer);
        ids = (struct ids){0};
    } else {
        ids_parse(&ids, file);
    }
    quit_landing = NULL;
    fclose(file);
    return ids;
}

/* As pandas would save them, the same ids come back. */
static void check_round_trip(const struct ids *ids) {
    char *text = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&text, &length);
    fputs(",0\r\n", out);
    for (uint32_t at = 0; at < ids->count; at++) {
        fprintf(out, "%u,%u\r\n", at, ids->ids[at]);
    }
    fclose(out);
    const struct ids again = ids_parse_bytes(text, length, (struct ids_options){0});
    assert(again.count == ids->count);
    assert(memcmp(again.ids, ids->ids, ids->count * sizeof *ids->ids) == 0);
    free(again.ids);
    free(text);
}

static void check_sort(const struct ids *ids) {
    uint64_t difference = 0;
    for (uint64_t at = 0; at < ids->count; at++) {
        difference += scramble(ids->ids[at]);
    }
    ids_sort(ids->ids, ids->count);
    for (uint64_t at = 0; at < ids->count; at++) {
        difference -= scramble(ids->ids[at]);
        assert(at == 0 || ids->ids[at - 1] <= ids->ids[at]);
    }
    assert(difference == 0 && ids->ids[ids->count - 1] == ids->largest);
}

static bool check_with(const char *bytes, size_t count, struct ids_options options) {
    const struct ids ids = ids_parse_bytes(bytes, count, options);
    const bool is_list = ids.ids != NULL;
    if (is_list) {
        assert(ids.count > 0 && ids.count + ids.padding <= count && ids.largest_place <= count);
        check_round_trip(&ids);
        check_sort(&ids);
    }
    if (is_list && bytes[0] == NPY_MAGIC[0]) {
        const struct ids cut = ids_parse_bytes(bytes, count - 1, options);
        assert(!cut.ids && strstr(quit_cause, "cut short"));
    }
    free(ids.ids);
    return is_list;
}

bool check_ids_properties(const char *bytes, size_t count) {
    static const struct ids_options others[] = {{"all"}, {"2"}, {"id", true}, {NULL, true}};
    const size_t mark = pool_mark();
    check_with(bytes, count, others[count % COUNT_OF(others)]);
    const bool is_list = check_with(bytes, count, (struct ids_options){0});
    pool_release(mark);
    return is_list;
}
