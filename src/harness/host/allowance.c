/* What the machine, and the control groups that this process is in, allow it. */
#include "base.h"
#include "host.h"

double host_cpu_quota = INFINITY;
uint64_t host_held_bytes;
static uint64_t budget_bytes;

char *system_text(const char *folder, const char *name, const char *mark) {
    FILE *const file = fopen(joined(folder, "/", name), "r");
    char line[PATH_MAX], *found = NULL;
    while (file && !found && fgets(line, sizeof line, file)) {
        found = strstr(line, mark);
    }
    if (file) {
        fclose(file);
    }
    return text_trimmed(pool_printf("%s", found ? found + strlen(mark) : ""));
}

/* A file that is missing, or that says "max" or -1, sets no limit. */
static double limit_in(const char *folder, const char *name, const char *mark) {
    const double limit = strtod(system_text(folder, name, mark), NULL);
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
    char *const group = system_text("/proc/self", "cgroup", mark);
    double limit = INFINITY;
    for (char *end = group + strlen(group); end; end = strrchr(group, '/')) {
        *end = '\0';
        limit = fmin(limit, read_limit(joined(root, "", group)));
    }
    return limit;
}

void host_read_allowance(uint64_t most_bytes) {
    /* The memory that can be had without swapping, and without being killed. */
    const double machine = KIB * limit_in("/proc", "meminfo", "MemAvailable:");
    const double groups = fmin(group_limit("0::", "/sys/fs/cgroup", memory_v2),
                               group_limit(":memory:", "/sys/fs/cgroup/memory", memory_v1));
    const uint64_t allowed = (uint64_t)fmin(fmin(machine, groups), LARGEST_SIZE);
    /* An eighth is left for page tables, the program and the rest of its group. */
    budget_bytes = smaller(allowed - allowed / 8, most_bytes);
    /* Version 1 mounts the controller with cpuacct, or alone. */
    host_cpu_quota = fmin(group_limit("0::", "/sys/fs/cgroup", cpus_v2),
                          fmin(group_limit(":cpu,cpuacct:", "/sys/fs/cgroup/cpu", cpus_v1),
                               group_limit(":cpu:", "/sys/fs/cgroup/cpu", cpus_v1)));
}

uint64_t host_available_bytes(void) {
    if (!budget_bytes) {
        host_read_allowance(UINT64_MAX);
    }
    return budget_bytes - smaller(host_held_bytes, budget_bytes);
}
