/* Stand-ins for the CUDA runtime, NVML and a few of the system's functions. They hold each call
 * against one card's limits, and can be made to fail. They are no GPU: memory is the host's, a
 * launch runs nothing, and every figure is made up. */
#pragma once

#include "device.h"

/* Of the calls whose name starts with `calls`, the first `spared` succeed and the next one fails.
 */
struct fault {
    const char *calls;
    int error;
    uint32_t spared;
    bool lasts;     /* all later ones fail too, as after a kernel's illegal address */
    uint32_t cards; /* a set of 1 << card on which it strikes; 0 for all */
};
/* In place of an error: the call never returns. */
enum { HANGS = -1 };

struct stand_in {
    /* What a test may set. */
    struct fault fault;
    bool ignores_limits; /* takes a new limit, and keeps the old one */
    bool without_driver, older_driver;
    bool older_card, older_build; /* compute capability 8.0, and 7.5, in place of 9.0 */
    bool partitioned, lacks_mig, drives_display, integrated;
    bool is_hollow;               /* memory holds nothing, and reads as zeros */
    const char *const *files;     /* pairs of a path and its text: all of /proc and /sys */
    uint32_t neighbour_processes; /* in the card's other MIG instances */
    uint32_t other_processes;
    uint64_t taken_bytes;  /* of the card, by them */
    uint64_t clock_events; /* NVML's bits */
    uint64_t millijoules;  /* its energy counter */

    uint64_t card_count; /* 0 for two */
    struct {
        uint64_t ecc_errors, remap_pending, remap_failed, retired_pages, unrepairable,
            sram_threshold;
        uint64_t recovery_action, compute_mode, utilisation_pct, used_mib;
        uint64_t passing_events; /* bits that one sample has */
    } nvml;

    /* What the harness did. */
    uint32_t present_card; /* the last that it asked either library about */
    uint32_t matching_calls;
    const char *struck; /* the first call that failed */
    bool struck_release;
    int32_t held; /* whatever it took and has not given back */
    int chosen_card;
    size_t changed_limits[8]; /* by cudaLimit; 0 for one that is as usual */
    char monitored_pci[DEVICE_PCI_BYTES], wanted_cpus[32];

    int last_cuda_error;
};
extern struct stand_in stand_in;

/* The numbers of a row of cards.csv. Until STAND_IN_CARD gives one, it is a small made-up card. */
struct card {
    char name[DEVICE_NAME_BYTES];
    uint64_t compute_capability, processors, threads_per_processor, blocks_per_processor;
    uint64_t shared_kib_per_processor, l2_bytes, memory_bytes, bus_bits, memory_mhz, clock_mhz;
};
extern struct card stand_in_card;

/* The names under which the linker's --wrap puts a stand-in in a function's place, and keeps the
 * function itself. */
#define IN_PLACE_OF(function) __asm__("__wrap_" #function)
#define THE_REAL(function) __asm__("__real_" #function)

/* Heads a definition that takes any function's place; rules.mk finds these. Arguments that it does
 * not need may be left off the end. */
#define INSTEAD_OF(type, function, ...)                                                            \
    type instead_of_##function(__VA_ARGS__) IN_PLACE_OF(function);                                 \
    type instead_of_##function(__VA_ARGS__)

/* Heads the definition of a function of NVML or the driver, in any file here; dlsym then finds it
 * by its name: LIBRARY_FUNCTION(nvmlDeviceGetFanSpeed, void *card, unsigned *percent) { ... } */
#define LIBRARY_FUNCTION(name, ...)                                                                \
    int name(__VA_ARGS__);                                                                         \
    int name(__VA_ARGS__)

/* Every stand-in goes through one of these, and returns what it gives. */
int stand_in_call(const char *name);
int stand_in_release(const char *name);

/* CUDA numbers the cards against the order of their PCI addresses: its first has the last. Each
 * byte of a card's UUID is FIRST_UUID_BYTE plus its number. */
#define CARD_BYTES (256 * MIB)
enum { FIRST_CARD_BUS = 0xd8, SECOND_CARD_BUS = 0x3b, FIRST_UUID_BYTE = 0xa0 };
static inline uint32_t stand_in_cards(void) {
    return stand_in.card_count ? (uint32_t)stand_in.card_count : 2;
}
/* The one card that CUDA_VISIBLE_DEVICES leaves a whole program, or one of these. */
enum { ALL_VISIBLE = -1, NONE_VISIBLE = -2 };
extern int stand_in_visible;

/* A made-up kernel, with a stack frame of 4 KiB, and its launch. */
void stand_in_launch(void);
const void *stand_in_kernel(void);

/* How many functions of cuda.c can fail. */
extern const uint32_t cuda_stand_ins;
