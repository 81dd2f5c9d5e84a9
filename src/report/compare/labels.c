/* Names runs by the least that tells them apart. */
#include "comparison.h"

#include "report/common/common.h"

enum naming { BY_DEVICE, BY_HOSTNAME, BY_UUID, BY_FOLDER, BY_PLACE };
/* "GPU-" and the first group of digits. */
enum { SHORT_UUID = 12 };

/* The length of the parent folder that all share. */
static size_t common_parent(const struct comparison *comparison) {
    const char *const first = comparison->members[0].folder;
    size_t length = strlen(first);
    for (size_t i = 1; i < comparison->member_count; i++) {
        while (strncmp(first, comparison->members[i].folder, length) != 0) {
            length--;
        }
    }
    const char *const slash = memrchr(first, '/', length);
    return slash ? (size_t)(slash + 1 - first) : 0;
}

static const char *label_of(const struct member *member, enum naming naming, size_t parent,
                            size_t place) {
    const char *const folder = member->folder + parent;
    if (naming == BY_PLACE) {
        return pool_printf("%s (%zu)", folder, place + 1);
    }
    if (naming == BY_FOLDER || member->problem) {
        return folder;
    }
    if (naming == BY_UUID && *member->uuid) {
        return pool_printf("%s%s%.*s", member->hostname, *member->hostname ? " " : "", SHORT_UUID,
                           member->uuid);
    }
    return naming == BY_DEVICE ? member->device : member->hostname;
}

static int by_text(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static bool tell_apart(const char **labels, size_t count) {
    const char **sorted = memcpy(POOL_NEW(const char *, count), labels, count * sizeof *labels);
    qsort(sorted, count, sizeof *sorted, by_text);
    for (size_t i = 1; i < count; i++) {
        if (strcmp(sorted[i - 1], sorted[i]) == 0) {
            return false;
        }
    }
    return *sorted[0] != '\0';
}

const char **comparison_labels(const struct comparison *comparison) {
    const size_t count = comparison->member_count, parent = common_parent(comparison);
    const char **labels = POOL_NEW(const char *, count);
    for (enum naming naming = BY_DEVICE;; naming++) {
        for (size_t i = 0; i < count; i++) {
            labels[i] = label_of(&comparison->members[i], naming, parent, i);
        }
        if (naming == BY_PLACE || tell_apart(labels, count)) {
            return labels;
        }
    }
}
