/* Stand-ins for the calls that only the settings of L2 make. */
#include "cuda_calls.h"
#include "l2_stand_in.h"

struct l2_stand_in l2_stand_in;

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): they differ between toolkits */

cudaError_t cudaCtxResetPersistingL2Cache(void) {
    l2_stand_in.demotions++;
    return CALL();
}

/* A window counts as held until an empty one replaces it. */
cudaError_t cudaStreamSetAttribute(cudaStream_t stream UNUSED, cudaStreamAttrID attribute UNUSED,
                                   const cudaStreamAttrValue *value) {
    if (value->accessPolicyWindow.num_bytes == 0) {
        return RELEASE(NULL);
    }
    const cudaError_t error = CALL();
    stand_in.held += !error;
    l2_stand_in.window_bytes = value->accessPolicyWindow.num_bytes;
    l2_stand_in.hit_ratio = value->accessPolicyWindow.hitRatio;
    return error;
}

/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
