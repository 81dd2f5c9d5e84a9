/* What each error code of CUDA and NVML says of the card, after driver_types.h and nvml.h. The
 * codes are numbers here, since neither header is always there, and an older one lacks the newer
 * codes. */
#include "monitor.h"

/* The first row that fits holds. */
static const struct {
    enum library library;
    int first, last;
    enum error_kind kind;
    const char *words; /* where NVML's own would not tell an operator enough */
} codes[] = {
    {CUDA, 2, 2, ERROR_BUSY},            /* out of memory */
    {CUDA, 3, 3, ERROR_BROKEN},          /* the driver could not be initialised */
    {CUDA, 46, 46, ERROR_BROKEN},        /* unavailable; busy if NVML shows why */
    {CUDA, 100, 101, ERROR_ABSENT},      /* no device, or no such device */
    {CUDA, 103, 127, ERROR_BROKEN},      /* a self-test or the start failed */
    {CUDA, 214, 214, ERROR_BROKEN},      /* uncorrectable ECC error */
    {CUDA, 216, 216, ERROR_BUSY},        /* in use by another thread */
    {CUDA, 220, 220, ERROR_BROKEN},      /* uncorrectable NVLink error */
    {CUDA, 226, 226, ERROR_BROKEN},      /* a contained error */
    {CUDA, 1, 600, ERROR_UNSUPPORTED},   /* of the build, its arguments, a licence or the system */
    {CUDA, 701, 701, ERROR_UNSUPPORTED}, /* out of resources for a launch */
    {CUDA, 703, 713, ERROR_UNSUPPORTED}, /* a wrong use of the runtime */
    {CUDA, 802, 803, ERROR_BROKEN},      /* no fabric manager, or the driver's halves differ */
    {CUDA, 807, 810, ERROR_BUSY},        /* the MPS server has no room, or is not ready */
    {CUDA, 909, 909, ERROR_BROKEN},      /* a wait timed out */
    {CUDA, 800, 998, ERROR_UNSUPPORTED}, /* not permitted or supported; MPS; graphs */
    {CUDA, 0, INT32_MAX, ERROR_BROKEN},  /* a fault in a kernel, or 999: an internal error */

    {NVML, 15, 15, ERROR_BROKEN, "the GPU has fallen off the bus"},
    {NVML, 16, 16, ERROR_BROKEN, "the GPU needs a reset"},
    {NVML, 6, 6, ERROR_ABSENT, "no such GPU"},
    {NVML, 9, 9, ERROR_ABSENT, "the driver is not loaded"},
    {NVML, 28, 28, ERROR_ABSENT, "there is no GPU"},
    {NVML, 19, 19, ERROR_BUSY, "the GPU is in use"},
    {NVML, 27, 27, ERROR_BUSY, "the system is not ready"},
    /* These only say that we could not ask. Where the card is at fault, CUDA cannot open it. */
    {NVML, 4, 4, ERROR_UNSUPPORTED, "no permission"},
    {NVML, 8, 8, ERROR_UNSUPPORTED, "a power cable is loose"},
    {NVML, 11, 11, ERROR_UNSUPPORTED, "the GPU's interrupts have a fault"},
    {NVML, 14, 14, ERROR_UNSUPPORTED, "the GPU's infoROM is corrupted"},
    {NVML, 18, 18, ERROR_UNSUPPORTED, "the driver and its library differ in version"},
    {NVML, 0, INT32_MAX, ERROR_UNSUPPORTED, "a question was not answered"},
};

struct library_error library_errors[LIBRARIES];

void error_note(enum library library, int code, const char *words) {
    size_t at = 0;
    while (at + 1 < COUNT_OF(codes) &&
           (codes[at].library != library || code < codes[at].first || code > codes[at].last)) {
        at++;
    }
    if (codes[at].kind > library_errors[library].kind) {
        words = words ? words : pool_printf("%s (NVML error %d)", codes[at].words, code);
        library_errors[library] = (struct library_error){codes[at].kind, code, words};
    }
}
