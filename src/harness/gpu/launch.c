/* Around a launch: whether it ran and how long it took; a stream of its own, and CUDA graphs. */
#include "runtime.h"

void gpu_wait(void) {
    gpu_require(cudaGetLastError(), "launching a kernel");
    gpu_require(cudaDeviceSynchronize(), "running a kernel");
}

void gpu_timer_start(void) {
    launch_spin(&gpu_state.d_scratch->spin);
    gpu_timer_restart();
}

void gpu_timer_restart(void) {
    gpu_require(cudaEventRecord(gpu_state.start, NULL), "starting the timer");
}

double gpu_timer_stop(void) {
    gpu_require(cudaEventRecord(gpu_state.stop, NULL), "stopping the timer");
    gpu_wait();
    const double seconds = gpu_seconds_between(gpu_state.start, gpu_state.stop);
    struct elapsed spin;
    gpu_copy(&spin, &gpu_state.d_scratch->spin, sizeof spin);
    row_observe_clock(elapsed_clock_mhz(spin));
    return seconds;
}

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

void *gpu_stream(void) { return gpu_state.queues[GPU_QUEUE_FIRST]; }

void gpu_stream_wait(void) { gpu_require(cudaStreamSynchronize(gpu_stream()), "running a kernel"); }

void graph_begin(void) {
    gpu_require(cudaStreamBeginCapture(gpu_stream(), cudaStreamCaptureModeGlobal),
                "starting a graph");
}

static void release_graph(void *graph, uint64_t bytes UNUSED) { cudaGraphExecDestroy(graph); }

void *graph_end(void) {
    cudaGraph_t captured = NULL;
    cudaGraphExec_t graph = NULL;
    gpu_require(cudaStreamEndCapture(gpu_stream(), &captured), "capturing a graph");
    const cudaError_t error = cudaGraphInstantiate(&graph, captured, 0);
    cudaGraphDestroy(captured);
    gpu_require(error, "making a graph");
    lifetime_own(graph, 0, release_graph);
    gpu_require(cudaGraphUpload(graph, NULL), "making a graph"); /* or its first launch would */
    return graph;
}

void graph_launch(void *graph) { gpu_require(cudaGraphLaunch(graph, NULL), "launching a graph"); }
