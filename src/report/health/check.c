#include "check.h"

#include "report/common/common.h"

struct check check_judged(struct check check, const struct limits *site) {
    for (size_t at = 0; at < site->count; at++) {
        if (strcmp(site->limits[at].check, check.name) == 0 && !isnan(check.value)) {
            check.limit = site->limits[at].limit;
            check.reason =
                pool_printf("the limit is from %s, line %zu", site->path, site->limits[at].line);
        }
    }
    const bool is_beyond = check.is_ceiling ? check.value > check.limit : check.value < check.limit;
    check.verdict = isnan(check.value + check.limit) ? HEALTH_SKIPPED
                    : is_beyond                      ? HEALTH_FAIL
                                                     : HEALTH_PASS;
    return check;
}

enum health checks_verdict(struct checks checks) {
    enum health worst = HEALTH_PASS;
    for (size_t at = 0; at < checks.count; at++) {
        worst = checks.checks[at].verdict > worst ? checks.checks[at].verdict : worst;
    }
    return worst;
}

const char *health_name(enum health health) {
    static const char *const names[] = {"skipped", "pass", "unknown", "fail"};
    return names[health];
}
