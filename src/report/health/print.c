#include "print.h"

#include "base.h"
#include "report/common/common.h"
#include "report/common/template.h"

#include <ctype.h>

enum { NAME_COLUMNS = 26, VALUE_COLUMNS = 16 };

enum health node_verdict(const struct node *node) {
    enum health worst = checks_verdict(node->checks);
    for (size_t at = 0; at < node->device_count; at++) {
        const enum health own = checks_verdict(node->devices[at].checks);
        worst = own > worst ? own : worst;
    }
    return worst;
}

static const char *amount(double number, const char *unit) {
    return isnan(number) ? "" : pool_printf("%s%s%s", number_text(number), *unit ? " " : "", unit);
}

/* The first check that has the node's verdict, in a few words, with its GPU; "" for a pass. */
static const char *node_reason(const struct node *node) {
    const enum health verdict = node_verdict(node);
    for (size_t device = 0; verdict != HEALTH_PASS && device <= node->device_count; device++) {
        const struct checks checks = device == 0 ? node->checks : node->devices[device - 1].checks;
        const char *const uuid = device == 0 ? "" : node->devices[device - 1].uuid;
        for (const struct check *check = checks.checks;
             check && check < checks.checks + checks.count; check++) {
            if (check->verdict != verdict) {
                continue;
            }
            const char *const words =
                verdict == HEALTH_FAIL && check->limit > 0 && *check->unit
                    ? pool_printf(" is %s, %s %s", amount(check->value, check->unit),
                                  check->is_ceiling ? "above" : "below", number_text(check->limit))
                    : pool_printf(": %s", check->reason);
            return pool_printf("%s%s%s%s", check->name, words, *uuid ? ", on " : "", uuid);
        }
    }
    return "";
}

static void list_checks(struct checks checks, struct facts *facts) {
    for (size_t at = 0; at < checks.count; at++) {
        const struct check *const check = &checks.checks[at];
        const char *const limit =
            isnan(check->limit + check->value)
                ? ""
                : pool_printf("%s %s", check->is_ceiling ? "<=" : ">=", number_text(check->limit));
        const char *const value =
            strcmp(check->unit, "bytes") == 0 ? "" : amount(check->value, check->unit);
        struct facts *const item = facts_item(facts, "checks");
        facts_text(item, "columns",
                   pool_printf("%-7s %-*s %*s %-9s", health_name(check->verdict), NAME_COLUMNS,
                               check->name, VALUE_COLUMNS, value, limit));
        facts_text(item, "reason", check->reason);
    }
}

void print_text(const struct node *node) {
    struct facts *const facts = facts_new(NULL);
    for (size_t at = 0; at < node->device_count; at++) {
        const struct judged_device *const device = &node->devices[at];
        struct facts *const item = facts_item(facts, "devices");
        facts_text(item, "name", device->name);
        facts_text(item, "uuid", device->uuid);
        facts_text(item, "hostname", device->hostname);
        facts_text(item, "verdict", health_name(checks_verdict(device->checks)));
        list_checks(device->checks, item);
    }
    if (node->checks.count > 0) {
        list_checks(node->checks, facts_item(facts, "node"));
    }
    facts_text(facts, "verdict", health_name(node_verdict(node)));
    facts_text(facts, "why", node_reason(node));
    puts(template_render("health.txt", "answer", facts, AS_TEXT));
}

/* JSON and Prometheus escape the same two characters. A control character becomes a space. */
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
        put_string(", \"verdict\": ", health_name(check->verdict));
        put_json_number(", \"value\": ", check->value);
        put_json_number(", \"limit\": ", check->limit);
        put_string(", \"unit\": ", check->unit);
        put_string(", \"reason\": ", check->reason);
        putchar('}');
    }
    putchar(']');
}

void print_json(const struct node *node) {
    put_string("{\"verdict\": ", health_name(node_verdict(node)));
    put_string(", \"reason\": ", node_reason(node));
    put_json_checks(node->checks);
    fputs(", \"devices\": [", stdout);
    for (size_t at = 0; at < node->device_count; at++) {
        const struct judged_device *const device = &node->devices[at];
        put_string(at > 0 ? ",\n  {\"name\": " : "\n  {\"name\": ", device->name);
        put_string(", \"uuid\": ", device->uuid);
        put_string(", \"hostname\": ", device->hostname);
        put_string(", \"verdict\": ", health_name(checks_verdict(device->checks)));
        put_json_checks(device->checks);
        putchar('}');
    }
    puts("]}");
}

enum metric { METRIC_PASS, METRIC_FAIL, METRIC_VALUE, METRIC_LIMIT, METRICS };

static const char *const metrics[METRICS][2] = {
    {"memfathom_health_pass", "1 if the verdict is pass, and 0 if it is fail or unknown"},
    {"memfathom_health_fail", "1 if the verdict is fail"},
    {"memfathom_check_value", "What a check measured, in its unit"},
    {"memfathom_check_limit",
     "The floor of that value, or for a latency or a count of errors its ceiling"}};

static void put_sample(enum metric metric, const struct judged_device *device, const char *place,
                       const struct check *check, double value) {
    if (!isfinite(value)) {
        return;
    }
    fputs(metrics[metric][0], stdout);
    put_string("{device=", place);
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

static void put_samples(enum metric metric, const struct judged_device *device, const char *place) {
    if (metric < METRIC_VALUE) {
        put_sample(metric, device, place, NULL,
                   checks_verdict(device->checks) ==
                       (metric == METRIC_PASS ? HEALTH_PASS : HEALTH_FAIL));
    }
    for (size_t at = 0; metric >= METRIC_VALUE && at < device->checks.count; at++) {
        const struct check *const check = &device->checks.checks[at];
        put_sample(metric, device, place, check,
                   metric == METRIC_VALUE ? check->value : check->limit);
    }
}

void print_prometheus(const struct node *node) {
    for (enum metric metric = 0; metric < METRICS; metric++) {
        printf("# HELP %s %s.\n# TYPE %s gauge\n", metrics[metric][0], metrics[metric][1],
               metrics[metric][0]);
        for (size_t at = 0; at < node->device_count; at++) {
            put_samples(metric, &node->devices[at], pool_printf("%zu", at));
        }
        if (node->checks.count > 0) {
            put_samples(metric, &(struct judged_device){"", "", "", node->checks}, "node");
        }
    }
}
