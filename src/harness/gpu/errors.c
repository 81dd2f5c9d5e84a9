#include "runtime.h"

struct gpu_state gpu_state;

const char *gpu_explain(cudaError_t error) {
    const uint32_t capability = gpu_state.device ? gpu_state.device->compute_capability : 0;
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
        return pool_printf(
            "this build uses CUDA %d.%d, but the driver supports only %d.%d; update the "
            "driver, or build with an older toolkit",
            CUDART_VERSION / 1000, CUDART_VERSION % 1000 / 10, driver / 1000, driver % 1000 / 10);
    case cudaErrorStubLibrary:
        return "libcuda is the toolkit's stub; take its stubs folder out of LD_LIBRARY_PATH";
    case cudaErrorNoDevice:
        return "the driver shows no GPU; look at nvidia-smi and CUDA_VISIBLE_DEVICES";
    case cudaErrorDevicesUnavailable:
        return "the GPU is unavailable: another process has it in exclusive mode, or it is at "
               "fault";
    case cudaErrorNoKernelImageForDevice:
    case cudaErrorInvalidDeviceFunction:
        return pool_printf(
            "this build (CUDA %d.%d) has no code for the card's sm_%u; run make CUDA_ARCH=%u",
            CUDART_VERSION / 1000, CUDART_VERSION % 1000 / 10, capability, capability);
    case cudaErrorLaunchTimeout:
        return "the display's watchdog stopped the kernel; use a GPU that drives no display";
    default:
        return pool_printf("%s (CUDA error %d)", cudaGetErrorString(error), (int)error);
    }
}

void gpu_require(cudaError_t error, const char *doing) {
    ROW_SKIP_IF(error == cudaErrorMemoryAllocation, "the GPU ran out of memory while %s", doing);
    ROW_CHECK(error == cudaSuccess, "while %s: %s", doing, gpu_explain(error));
}

void gpu_forget_error(void) { cudaGetLastError(); }
