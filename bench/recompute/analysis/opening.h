/* The top of the page: a picture of the answer, and sliders to try other sizes. */
#pragma once

#include "report/model/model.h"

/* `cached_bytes` is the largest table that stays on the chip; NAN if it is unknown. */
void describe_picture(struct facts *facts, struct workload at, double stored_gops_per_s,
                      double recompute_gops_per_s, double cached_bytes);
/* Every setting of the sliders, with what the model makes of it: the page's script only looks up.
 */
void describe_trial(struct facts *facts, const struct model *model, double memory_bytes);
