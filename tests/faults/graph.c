/* Stand-ins for the calls that only graphs make. A captured launch is held against the card's
 * limits when it is captured. */
#include "cuda_calls.h"

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): they differ between toolkits */

cudaError_t cudaStreamSynchronize(cudaStream_t stream UNUSED) { return CALL(); }

cudaError_t cudaStreamBeginCapture(cudaStream_t stream UNUSED,
                                   enum cudaStreamCaptureMode mode UNUSED) {
    return CALL();
}

cudaError_t cudaStreamEndCapture(cudaStream_t stream UNUSED, cudaGraph_t *graph) {
    return take(CALL(), graph, 1);
}

cudaError_t cudaGraphInstantiate(cudaGraphExec_t *made, cudaGraph_t graph UNUSED,
                                 unsigned long long flags UNUSED) {
    return take(CALL(), made, 1);
}

cudaError_t cudaGraphDestroy(cudaGraph_t graph) { return RELEASE(graph); }

cudaError_t cudaGraphExecDestroy(cudaGraphExec_t graph) { return RELEASE(graph); }

cudaError_t cudaGraphUpload(cudaGraphExec_t graph UNUSED, cudaStream_t stream UNUSED) {
    return CALL();
}

cudaError_t cudaGraphLaunch(cudaGraphExec_t graph UNUSED, cudaStream_t stream UNUSED) {
    return CALL();
}

/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
