/* A benchmark with a parameter of every type, for the parsers. It measures nothing. */
#pragma once

#include "harness/sweep/sweep.h"
#include "quitting.h"

enum { TOY_NEAR, TOY_FAR };
enum { TOY_BYTES, TOY_WIDTH, TOY_IN_FLIGHT, TOY_ORDER, TOY_MASK, TOY_NONCE, TOY_HEADER };
enum { TOY_PARAMETERS = TOY_HEADER + 1, TOY_MOST_IN_FLIGHT = 1000, TOY_BYTES_UNIT = 8 };

extern const struct benchmark toy;
/* `max` is 1000 KiB on the first, 100 KiB on the second. */
extern const struct device toy_gpu, toy_host;

/* Starts the sweep anew with the points of a plan called "plan". Gives its refusal, or NULL. */
const char *toy_read_plan(const char *text, size_t bytes, const struct device *device,
                          enum profile profile, struct sweep *sweep);
