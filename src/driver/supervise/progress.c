#include "progress.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

/* Before one whole benchmark, its start-up and the order of its points would decide the estimate.
 */
static const double LEAST_SHARE_TO_JUDGE = 1;

/* Points say little, as one takes anything from microseconds to seconds. */
double progress_seconds_left(const struct progress *progress) {
    const double share =
        progress->points ? fmin(1, (double)progress->rows / (double)progress->points) : 0;
    const double done = (double)(progress->position - 1) + share;
    if (done < LEAST_SHARE_TO_JUDGE) {
        return -1;
    }
    const double spent_seconds = progress->earlier_seconds + progress->seconds;
    const double done_share =
        progress->total_weight
            ? ((double)progress->earlier_weight + share * (double)progress->weight) /
                  (double)progress->total_weight
            : done / (double)progress->benchmarks;
    return spent_seconds / done_share * (1 - done_share);
}

struct progress_text progress_text(const struct progress *progress, bool ended) {
    struct progress now = *progress;
    char rows[48];
    if (ended) {
        snprintf(rows, sizeof rows, "%" PRIu64, now.rows);
        now.rows = now.points = 1;
    } else {
        snprintf(rows, sizeof rows, "%" PRIu64 "/%" PRIu64, now.rows, larger(now.rows, now.points));
    }

    char left[48] = "";
    const double seconds_left = progress_seconds_left(&now);
    if (seconds_left >= 120) {
        snprintf(left, sizeof left, "   about %.0f min left", seconds_left / 60);
    } else if (seconds_left > 0) {
        snprintf(left, sizeof left, "   about %.0f s left", ceil(seconds_left));
    }

    struct progress_text line;
    snprintf(line.text, sizeof line.text, "[%*" PRIu64 "/%" PRIu64 "] %-15.30s %9s rows %6.1f s%s",
             now.benchmarks > 9 ? 2 : 1, now.position, now.benchmarks, now.name, rows, now.seconds,
             left);
    return line;
}
