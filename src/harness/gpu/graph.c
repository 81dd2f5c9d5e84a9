/* Launches into a stream of their own, and CUDA graphs of them. */
#include "runtime.h"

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

void gpu_timer_restart(void) {
    gpu_require(cudaEventRecord(gpu_state.start, NULL), "starting the timer");
}
