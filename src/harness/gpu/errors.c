#include "runtime.h"

struct gpu_state gpu_state;

const char *gpu_explain(cudaError_t error) {
    static char text[256];
    int driver = 0;
    cudaDriverGetVersion(&driver);
    switch (error) {
    case cudaErrorInsufficientDriver:
    case cudaErrorCallRequiresNewerDriver:
    case cudaErrorUnsupportedPtxVersion:
        /* CUDA calls the driver "insufficient" also when there is none. */
        if (driver == 0) {
            return "no NVIDIA driver was found; install it, or give this container the GPU";
        }
        snprintf(text, sizeof text,
                 "this build uses CUDA %d.%d, but the driver supports only %d.%d; update the "
                 "driver, or build with an older toolkit",
                 CUDART_VERSION / 1000, CUDART_VERSION % 1000 / 10, driver / 1000,
                 driver % 1000 / 10);
        return text;
    case cudaErrorStubLibrary:
        return "libcuda is the toolkit's stub; take its stubs folder out of LD_LIBRARY_PATH";
    case cudaErrorNoDevice:
        return "the driver shows no GPU; look at nvidia-smi and CUDA_VISIBLE_DEVICES";
    case cudaErrorDevicesUnavailable:
        return "the GPU is unavailable: another process has it in exclusive mode, or it is at "
               "fault";
    case cudaErrorNoKernelImageForDevice:
    case cudaErrorInvalidDeviceFunction: {
        const uint32_t capability = gpu_state.device ? gpu_state.device->compute_capability : 0;
        snprintf(text, sizeof text,
                 "this build (CUDA %d.%d) has no code for the card's sm_%u; run make CUDA_ARCH=%u",
                 CUDART_VERSION / 1000, CUDART_VERSION % 1000 / 10, capability, capability);
        return text;
    }
    case cudaErrorLaunchTimeout:
        return "the display's watchdog stopped the kernel; use a GPU that drives no display";
    default:
        snprintf(text, sizeof text, "%s (CUDA error %d)", cudaGetErrorString(error), (int)error);
        return text;
    }
}

void gpu_require(cudaError_t error, const char *doing) {
    if (error == cudaSuccess) {
        return;
    }
    cudaGetLastError(); /* or the next point would inherit it */
    if (error == cudaErrorMemoryAllocation) {
        row_skip("the GPU ran out of memory while %s", doing);
    }
    row_fail("while %s: %s", doing, gpu_explain(error));
}
