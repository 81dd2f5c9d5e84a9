#include "toy.h"

static const struct variant variants[] = {
    [TOY_NEAR] = {"near", "on both targets", .on_host = true},
    [TOY_FAR] = {"far", "on a GPU alone"},
    {0},
};

/* Depends on an earlier parameter, as the lanes of a chain do. */
static uint64_t most_in_flight(const struct point *point) {
    return 96 / value_of(point, TOY_WIDTH);
}

static const struct parameter parameters[] = {
    [TOY_BYTES] = {"bytes", PARAMETER_SIZE, "4K", "a size", .host_preset = "2K"},
    [TOY_WIDTH] = {"width", PARAMETER_SIZE, "4", "a power of two", .least = 4,
                   .power_of_two = true},
    [TOY_IN_FLIGHT] = {"in_flight", PARAMETER_COUNT, "1", "a count", .most = TOY_MOST_IN_FLIGHT,
                       .largest = most_in_flight},
    [TOY_ORDER] = {"order", PARAMETER_CHOICE, "random", "a choice",
                   .choices = (const char *const[]){"random", "linear", NULL}},
    [TOY_MASK] = {"mask", PARAMETER_HEX32, NULL, "32 bits"},
    [TOY_NONCE] = {"nonce", PARAMETER_HEX64, NULL, "64 bits"},
    [TOY_HEADER] = {"header", PARAMETER_DIGEST, NULL, "256 bits"},
    {0},
};

static void settle(struct point *point) {
    uint64_t *bytes = &point->values[TOY_BYTES].number;
    *bytes = divide_up(*bytes, TOY_BYTES_UNIT) * TOY_BYTES_UNIT;
    point->values[TOY_ORDER].present = point->variant == TOY_NEAR;
}

const struct benchmark toy = {"toy", "What do the parsers make of it?", variants, parameters,
                              .settle = settle};

const struct device toy_gpu = {TARGET_GPU, "made-up card", .usable_bytes = 1000 * KIB};
const struct device toy_host = {TARGET_HOST, "host", .usable_bytes = 100 * KIB};

struct reading_plan {
    struct plan plan;
    struct sweep *sweep;
};

static void read_plan(const void *context) {
    const struct reading_plan *const reading = context;
    plan_add_points(reading->plan, &(struct options){0}, reading->sweep);
}

const char *toy_read_plan(const char *text, size_t bytes, const struct device *device,
                          enum profile profile, struct sweep *sweep) {
    *sweep = (struct sweep){&toy, device, profile};
    return refusal_by(read_plan, &(struct reading_plan){{"plan", text, bytes}, sweep});
}
