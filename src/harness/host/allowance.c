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

/* Where the groups are mounted, by what stands before a group's name in /proc/self/cgroup. The
 * first is version 2. Version 1 mounts the CPUs' controller with cpuacct, or alone. */
static const struct {
    const char *mark, *folder;
} mounts[] = {{"0::", ""}, {":memory:", "/memory"}, {":cpu,cpuacct:", "/cpu"}, {":cpu:", "/cpu"}};

/* fmin passes over a NAN. */
static void obey_group(const char *folder, bool is_v2, double *bytes) {
    const double quota = limit_in(folder, is_v2 ? "cpu.max" : "cpu.cfs_quota_us", "");
    const double period =
        limit_in(folder, is_v2 ? "cpu.max" : "cpu.cfs_period_us", is_v2 ? " " : "");
    host_cpu_quota = fmin(host_cpu_quota, quota / period);
    *bytes = fmin(*bytes, limit_in(folder, is_v2 ? "memory.max" : "memory.limit_in_bytes", ""));
}

void host_read_allowance(uint64_t most_bytes) {
    /* The memory that can be had without swapping, and without being killed. */
    double bytes = fmin(KIB * limit_in("/proc", "meminfo", "MemAvailable:"), LARGEST_SIZE);
    host_cpu_quota = INFINITY;
    foreach (mount, mounts, COUNT_OF(mounts)) {
        /* Schedulers put the limit on a group above the process's own, so all the way up counts. */
        char *const group = system_text("/proc/self", "cgroup", mount->mark);
        for (char *end = group + strlen(group); end; end = strrchr(group, '/')) {
            *end = '\0';
            obey_group(pool_printf("/sys/fs/cgroup%s%s", mount->folder, group), mount == mounts,
                       &bytes);
        }
    }
    /* An eighth is left for page tables, the program and the rest of its group. */
    budget_bytes = smaller((uint64_t)bytes - (uint64_t)bytes / 8, most_bytes);
}

uint64_t host_available_bytes(void) {
    if (!budget_bytes) {
        host_read_allowance(UINT64_MAX);
    }
    return budget_bytes - smaller(host_held_bytes, budget_bytes);
}
