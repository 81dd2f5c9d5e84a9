#include "reference.h"

#include "report/tables/tables.h"

static const double BELOW_SLOWEST = 0.95;

const char *device_kind(const struct run *run) {
    const char *const cpu = run_text(run, "cpu");
    return run->is_host && *cpu ? pool_printf("host (%s)", cpu) : run_text(run, "device");
}

static bool has_failed_rows(const struct run *run) {
    size_t failed = 0;
    for (size_t at = 0; at < run->benchmark_count; at++) {
        failed += rows_where(rows_all(run->benchmarks[at].table), "status=failed").count;
    }
    return failed > 0;
}

static void add_if_alike(struct references *found, const char *folder, const char *kind) {
    const size_t mark = pool_mark();
    const char *error = NULL;
    const struct run *const run = run_try_load(folder, &error);
    const struct condition condition = run ? condition_of(run) : (struct condition){0};
    if (!run || strcmp(device_kind(run), kind) != 0 || condition.disturbed || condition.ended ||
        has_failed_rows(run)) {
        pool_release(mark);
        return;
    }
    found->runs = pool_grow(found->runs, found->count, sizeof(const struct run *));
    found->runs[found->count++] = run;
}

struct references references_in(const char *folder, const char *kind) {
    folder = folder ? folder : shared_path("reference");
    struct references found = {0};
    add_if_alike(&found, folder, kind);
    const struct names children = folder_list(folder, "");
    for (size_t at = 0; at < children.count; at++) {
        add_if_alike(&found, pool_printf("%s/%s", folder, children.names[at]), kind);
    }
    return *kind ? found : (struct references){0};
}

struct references references_for(const struct run *run, const char *folder) {
    const bool is_renamed =
        run->device_of_rows && strcasecmp(run->device_of_rows, run_text(run, "device")) != 0;
    return is_renamed ? (struct references){0} : references_in(folder, device_kind(run));
}

double margin_pct_in(enum memory_level level) {
    return level > IN_DRAM ? HOST_MARGIN_PCT : CARD_MARGIN_PCT;
}

double least_sound_speed(double fastest, double slowest, double margin_pct) {
    const double share = 1 - margin_pct / 100;
    return fmax(fmin(fastest * share, slowest * BELOW_SLOWEST), fastest * share * share);
}
