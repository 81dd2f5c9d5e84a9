#include "host.h"

#include <limits.h>

#include "size.h"

/* Copies what follows `mark` on the first line that has it. */
static bool find_in_file(const char *path, const char *mark, char *rest, size_t capacity) {
    FILE *file = fopen(path, "r");
    if (!file) {
        return false;
    }
    char line[PATH_MAX];
    const char *found = NULL;
    while (!found && fgets(line, sizeof line, file)) {
        found = strstr(line, mark);
    }
    fclose(file);
    if (found) {
        found += strlen(mark);
        snprintf(rest, capacity, "%.*s", (int)strcspn(found, "\n"), found);
    }
    return found;
}

/* A file that is missing, or that says "max" or -1, sets no limit. */
static double limit_in(const char *folder, const char *name, const char *mark) {
    char path[PATH_MAX], text[64];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    const double limit = find_in_file(path, mark, text, sizeof text) ? strtod(text, NULL) : 0;
    return limit > 0 ? limit : INFINITY;
}

typedef double limit_reader(const char *folder);

static double memory_v2(const char *folder) { return limit_in(folder, "memory.max", ""); }

static double memory_v1(const char *folder) {
    return limit_in(folder, "memory.limit_in_bytes", "");
}

static double cpus_v2(const char *folder) {
    return limit_in(folder, "cpu.max", "") / limit_in(folder, "cpu.max", " ");
}

static double cpus_v1(const char *folder) {
    return limit_in(folder, "cpu.cfs_quota_us", "") / limit_in(folder, "cpu.cfs_period_us", "");
}

/* Schedulers put the limit on a group above the process's own, so all the way up counts. `mark`
 * stands before the group's name in /proc/self/cgroup. fmin passes over a NAN. */
static double group_limit(const char *mark, const char *root, limit_reader *read_limit) {
    char group[PATH_MAX / 4] = "/", folder[PATH_MAX / 2];
    find_in_file("/proc/self/cgroup", mark, group, sizeof group);
    double limit = INFINITY;
    for (char *end = group + strlen(group); end; end = strrchr(group, '/')) {
        *end = '\0';
        snprintf(folder, sizeof folder, "%s%s", root, group);
        limit = fmin(limit, read_limit(folder));
    }
    return limit;
}

uint64_t allowed_memory_bytes(void) {
    const double machine = KIB * limit_in("/proc", "meminfo", "MemAvailable:");
    const double groups = fmin(group_limit("0::", "/sys/fs/cgroup", memory_v2),
                               group_limit(":memory:", "/sys/fs/cgroup/memory", memory_v1));
    return (uint64_t)fmin(fmin(machine, groups), LARGEST_SIZE);
}

double allowed_cpus(void) {
    /* Version 1 mounts the controller with cpuacct, or alone. */
    return fmin(group_limit("0::", "/sys/fs/cgroup", cpus_v2),
                fmin(group_limit(":cpu,cpuacct:", "/sys/fs/cgroup/cpu", cpus_v1),
                     group_limit(":cpu:", "/sys/fs/cgroup/cpu", cpus_v1)));
}
