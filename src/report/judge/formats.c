/* A node's health: for people, for scripts and for Prometheus. */
#include "judge.h"

enum { NAME_COLUMNS = 26, VALUE_COLUMNS = 16, LIMIT_COLUMNS = 9 };

/* The node's own part is left out where it has no checks. */
static size_t shown_parts(const struct node *node) {
    return node->count - (node->parts[node->count - 1].checks.count == 0);
}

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
    foreach (part, node->parts, shown_parts(node)) {
        const char *const name = !strcmp(part->label, "node") ? "The node"
                                 : *part->name                ? part->name
                                                              : "A GPU";
        printf("%s: %s\n", as_text(joined(joined(name, ", ", part->uuid), ", on ", part->hostname)),
               verdict_names[worst_verdict(part->checks)]);
        foreach (check, part->checks.checks, part->checks.count) {
            print_check(check);
        }
        putchar('\n');
    }
    puts(as_text(joined(verdict_names[node->verdict], ": ", node->reason)));
}

/* JSON and Prometheus escape the same two characters. */
static void put_string(const char *before, const char *text) {
    printf("%s\"", before);
    for (; *text; text++) {
        printf(strchr("\"\\", *text) ? "\\%c" : "%c", iscntrl((unsigned char)*text) ? ' ' : *text);
    }
    putchar('"');
}

static void put_json_number(const char *before, double number) {
    printf("%s%s", before, isfinite(number) ? "" : "null");
    csv_write_number(stdout, number);
}

static void put_json_checks(struct checks checks) {
    fputs(", \"checks\": [", stdout);
    for (size_t at = 0; at < checks.count; at++) {
        const struct check *const check = &checks.checks[at];
        put_string(at > 0 ? ",\n    {\"name\": " : "\n    {\"name\": ", check->name);
        put_string(", \"verdict\": ", verdict_names[check->verdict]);
        put_json_number(", \"value\": ", check->value);
        put_json_number(", \"limit\": ", check->limit);
        put_string(", \"unit\": ", check->unit);
        put_string(", \"reason\": ", check->reason);
        putchar('}');
    }
    putchar(']');
}

static void print_json(const struct node *node) {
    put_string("{\"verdict\": ", verdict_names[node->verdict]);
    put_string(", \"reason\": ", node->reason);
    put_json_checks(node->parts[node->count - 1].checks);
    fputs(", \"devices\": [", stdout);
    foreach (device, node->parts, node->count - 1) {
        put_string(device > node->parts ? ",\n  {\"name\": " : "\n  {\"name\": ", device->name);
        put_string(", \"uuid\": ", device->uuid);
        put_string(", \"hostname\": ", device->hostname);
        put_string(", \"verdict\": ", verdict_names[worst_verdict(device->checks)]);
        put_json_checks(device->checks);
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

static void put_sample(enum gauge gauge, const struct node_part *device, const struct check *check,
                       double value) {
    if (!isfinite(value)) {
        return;
    }
    fputs(gauges[gauge][0], stdout);
    put_string("{device=", device->label);
    put_string(",name=", device->name);
    put_string(",uuid=", device->uuid);
    put_string(",hostname=", device->hostname);
    if (check) {
        put_string(",check=", check->name);
        put_string(",unit=", check->unit);
    }
    fputs("} ", stdout);
    csv_write_number(stdout, value);
    putchar('\n');
}

static void print_prometheus(const struct node *node) {
    for (enum gauge gauge = 0; gauge < GAUGES; gauge++) {
        printf("# HELP %s %s.\n# TYPE %s gauge\n", gauges[gauge][0], gauges[gauge][1],
               gauges[gauge][0]);
        foreach (part, node->parts, shown_parts(node)) {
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
