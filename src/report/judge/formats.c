/* A node's health: for people, for scripts and for Prometheus. */
#include "judge.h"

enum { NAME_COLUMNS = 26, VALUE_COLUMNS = 16, LIMIT_COLUMNS = 9 };

static void print_check(const struct check *check) {
    const bool has_value = !isnan(check->value) && strcmp(check->unit, "bytes") != 0;
    printf("  %-7s %-*s %*s %-*s %s\n", verdict_names[check->verdict], NAME_COLUMNS,
           as_text(check->name), VALUE_COLUMNS,
           has_value ? joined(as_number(check->value), " ", check->unit) : "", LIMIT_COLUMNS,
           has_value ? sentence("%s %s", check->is_ceiling ? "<=" : ">=", as_number(check->limit))
                     : "",
           as_text(check->reason));
}

static void print_text(const struct node *node) {
    foreach (part, node->parts, node->count) {
        const struct record *const run = part->record;
        const char *const name = !strcmp(part->label, "node") ? "The node"
                                 : *run->model                ? run->model
                                                              : "A GPU";
        printf("%s: %s\n", as_text(joined(joined(name, ", ", run->uuid), ", on ", run->hostname)),
               verdict_names[worst_verdict(part->checks)]);
        foreach (check, part->checks.checks, part->checks.count) {
            print_check(check);
        }
        putchar('\n');
    }
    puts(as_text(joined(verdict_names[node->verdict], ": ", node->reason)));
}

/* JSON and Prometheus escape the same two characters. */
static const char *quoted(const char *text) {
    return pool_printf("\"%s\"", replaced(replaced(as_text(text), "\\", "\\\\"), "\"", "\\\""));
}

static const char *number_text(double number) {
    return isfinite(number) ? as_cell(number) : "null";
}

static void print_json_checks(struct checks checks) {
    fputs("\"checks\": [", stdout);
    foreach (check, checks.checks, checks.count) {
        printf("%s\n    {\"name\": %s, \"verdict\": \"%s\", \"value\": %s, \"limit\": %s, "
               "\"unit\": %s, \"reason\": %s}",
               check > checks.checks ? "," : "", quoted(check->name), verdict_names[check->verdict],
               number_text(check->value), number_text(check->limit), quoted(check->unit),
               quoted(check->reason));
    }
    putchar(']');
}

static void print_json(const struct node *node) {
    printf("{\"verdict\": \"%s\", \"reason\": %s, ", verdict_names[node->verdict],
           quoted(node->reason));
    print_json_checks(node->parts[node->devices].checks);
    fputs(", \"devices\": [", stdout);
    foreach (device, node->parts, node->devices) {
        const struct record *const run = device->record;
        printf("%s\n  {\"name\": %s, \"uuid\": %s, \"hostname\": %s, \"verdict\": \"%s\", ",
               device > node->parts ? "," : "", quoted(run->model), quoted(run->uuid),
               quoted(run->hostname), verdict_names[worst_verdict(device->checks)]);
        print_json_checks(device->checks);
        putchar('}');
    }
    puts("]}");
}

enum gauge { GAUGE_PASS, GAUGE_FAIL, GAUGE_VALUE, GAUGE_LIMIT, GAUGES };

static const char *const gauges[GAUGES][2] = {
    {"memfathom_health_pass", "1 if the verdict is pass, and 0 if it is fail or unknown"},
    {"memfathom_health_fail", "1 if the verdict is fail"},
    {"memfathom_check_value", "What a check measured, in its unit"},
    {"memfathom_check_limit",
     "The floor of that value, or for a latency or a count of errors its ceiling"}};

static void put_sample(enum gauge gauge, const struct node_part *part, const struct check *check,
                       double value) {
    const struct record *const run = part->record;
    if (isfinite(value)) {
        printf("%s{device=%s,name=%s,uuid=%s,hostname=%s%s} %s\n", gauges[gauge][0],
               quoted(part->label), quoted(run->model), quoted(run->uuid), quoted(run->hostname),
               check ? pool_printf(",check=%s,unit=%s", quoted(check->name), quoted(check->unit))
                     : "",
               number_text(value));
    }
}

static void print_prometheus(const struct node *node) {
    for (enum gauge gauge = 0; gauge < GAUGES; gauge++) {
        printf("# HELP %s %s.\n# TYPE %s gauge\n", gauges[gauge][0], gauges[gauge][1],
               gauges[gauge][0]);
        foreach (part, node->parts, node->count) {
            if (gauge < GAUGE_VALUE) {
                put_sample(gauge, part, NULL,
                           worst_verdict(part->checks) == (gauge == GAUGE_PASS ? PASS : FAIL));
            }
            foreach (check, part->checks.checks, gauge < GAUGE_VALUE ? 0 : part->checks.count) {
                put_sample(gauge, part, check, gauge == GAUGE_VALUE ? check->value : check->limit);
            }
        }
    }
}

void node_print(const struct node *node, const char *format) {
    (!format || !strcmp(format, "text") ? print_text
     : !strcmp(format, "json")          ? print_json
                                        : print_prometheus)(node);
}
