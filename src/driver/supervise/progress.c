#include "supervise.h"

/* Points say little, as one takes anything from microseconds to seconds. Before one whole
 * benchmark, its start-up and its points' order would decide the estimate, so there is none. */
static double seconds_left(struct progress progress, bool ended) {
    const double own_share = ended                 ? 1
                             : progress.points > 0 ? fmin(1, progress.rows / progress.points)
                                                   : 0;
    const double done = progress.from_share + own_share * (progress.to_share - progress.from_share);
    const bool can_tell = progress.position > 1 || own_share == 1;
    return can_tell ? (progress.earlier_seconds + progress.seconds) / done * (1 - done) : 0;
}

void progress_print(FILE *out, struct progress progress, bool ended) {
    const char *const rows = pool_printf(ended ? "%.0f" : "%.0f/%.0f", progress.rows,
                                         fmax(progress.rows, progress.points));
    fprintf(out, "[%*.0f/%.0f] %-15.30s %9s rows %6.1f s", progress.benchmarks > 9 ? 2 : 1,
            progress.position, progress.benchmarks, progress.name, rows, progress.seconds);
    const double left = seconds_left(progress, ended);
    if (left >= 120) {
        fprintf(out, "   about %.0f min left", left / 60);
    } else if (left > 0) {
        fprintf(out, "   about %.0f s left", ceil(left));
    }
}
