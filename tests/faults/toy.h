/* A benchmark that calls all that gpu.h offers and checks no result: only the harness stands
 * between a failed call and an `ok` row. */
#pragma once

#include "stand_in.h"

enum { TOY_POINTS = 3 };

/* Gives the stand-ins a fresh start from `setting`, on a made-up machine with two sockets. */
void toy_set_up(struct stand_in setting);
/* Runs the whole program, over TOY_POINTS points unless `arguments` has --bytes. Returns its exit
 * status, having seen that it gave back all it took; common/program.h has what it printed. */
int toy_run(struct stand_in setting, const char *arguments);
/* How many points had begun when the fault struck. */
uint32_t toy_points_begun(void);
