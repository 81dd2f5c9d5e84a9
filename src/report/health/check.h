/* The verdict on a GPU is the worst of its checks. docs/health.md lists them. */
#pragma once

#include "../compare/reference.h"
#include "report/tables/tables.h"

/* Each outranks the one before. */
enum health { HEALTH_SKIPPED, HEALTH_PASS, HEALTH_UNKNOWN, HEALTH_FAIL };

struct check {
    const char *name, *unit;
    enum health verdict;
    double value, limit; /* NAN where there is none */
    bool is_ceiling;     /* the value must not be above the limit; else not below */
    const char *reason;  /* where the limit came from, or why there is no verdict */
};

struct checks {
    struct check *checks;
    size_t count;
};

/* A site's own limits, from --limits. */
struct limits {
    const char *path;
    struct site_limit {
        const char *check;
        double limit;
        size_t line;
    } * limits;
    size_t count;
};

/* What the checks of one GPU draw on. */
struct patient {
    const struct run *run;
    struct condition condition;
    struct references references, shipped; /* the second, for a check that the first lack */
    const struct limits *site;
};

/* Gives the check the site's limit, if there is one, and then its verdict. */
struct check check_judged(struct check check, const struct limits *site);
enum health checks_verdict(struct checks checks);
const char *health_name(enum health health);
