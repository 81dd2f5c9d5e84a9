/* Timing a part of one queue. */
#include "lifetime.h"
#include "runtime.h"

static void release_mark(void *mark, uint64_t bytes UNUSED) { cudaEventDestroy(mark); }

void *gpu_mark_new(void) {
    cudaEvent_t mark = NULL;
    gpu_require(cudaEventCreate(&mark), "making a timer");
    return lifetime_own(mark, 0, release_mark);
}

void gpu_mark_queued(void *mark, enum gpu_queue queue) {
    gpu_require(cudaEventRecord(mark, gpu_state.queues[queue]), "queueing a timer");
}

double gpu_seconds_between(void *earlier, void *later) {
    float milliseconds = 0;
    gpu_require(cudaEventElapsedTime(&milliseconds, earlier, later), "reading a timer");
    return milliseconds / 1e3;
}
