/* What the card says of itself. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base.h"
#include "gallery.h"

struct card card;

/* An integrated GPU's machine has no other memory. */
static void describe_machine(void) {
    static char memory[64];
    static const char *const files[] = {"/proc/meminfo", memory, NULL};
    const uint64_t bytes = card.integrated ? card.memory_bytes : 64 * GIB;
    snprintf(memory, sizeof memory, "MemAvailable: %llu kB\n", (unsigned long long)(bytes / KIB));
    stand_in.files = files;
    stand_in.partitioned = strstr(card.name, " MIG ");
}

void card_read(void) {
    uint64_t *const numbers[] = {&card.compute_capability,
                                 &card.processors,
                                 &card.threads_per_processor,
                                 &card.blocks_per_processor,
                                 &card.shared_kib_per_processor,
                                 &card.l2_bytes,
                                 &card.memory_bytes,
                                 &card.bus_bits,
                                 &card.memory_mhz,
                                 &card.clock_mhz,
                                 &card.watchdog,
                                 &card.integrated,
                                 &card.desktop_mib};
    char *cells = getenv("GALLERY_CARD");
    cells = cells ? cells : "";
    snprintf(card.name, sizeof card.name, "%.*s", (int)strcspn(cells, ","), cells);
    cells += strlen(card.name);
    for (size_t at = 0; at < COUNT_OF(numbers); at++) {
        if (*cells != ',') {
            quit(EXIT_USAGE, "GALLERY_CARD must be a row of cards.csv, less its first cell");
        }
        *numbers[at] = strtoull(cells + 1, &cells, 10);
    }
    describe_machine();
}

uint64_t card_reserved_shared_bytes(void) { return card.compute_capability >= 80 ? KIB : 0; }

uint64_t card_shared_bytes_per_block(void) {
    return card.shared_kib_per_processor * KIB - card_reserved_shared_bytes();
}

INSTEAD_OF(cudaError_t, cudaGetDeviceProperties, struct cudaDeviceProp *properties,
           int index UNUSED) {
    *properties = (struct cudaDeviceProp){
        .totalGlobalMem = card.memory_bytes,
        .multiProcessorCount = (int)card.processors,
        .maxThreadsPerMultiProcessor = (int)card.threads_per_processor,
        .major = (int)card.compute_capability / 10,
        .minor = (int)card.compute_capability % 10,
        .l2CacheSize = (int)card.l2_bytes,
        .memoryBusWidth = (int)card.bus_bits,
        .sharedMemPerBlockOptin = card_shared_bytes_per_block(),
        .sharedMemPerMultiprocessor = card.shared_kib_per_processor * KIB,
        .integrated = (int)card.integrated,
    };
    stpcpy(properties->name, card.name);
    return cudaSuccess;
}

static uint64_t attribute_of(enum cudaDeviceAttr attribute) {
    const bool persists = card.compute_capability >= 80 && !stand_in.partitioned;
    switch (attribute) {
    case cudaDevAttrClockRate:
        return 1000 * card.clock_mhz;
    case cudaDevAttrMemoryClockRate:
        return 1000 * card.memory_mhz;
    case cudaDevAttrKernelExecTimeout:
        return card.watchdog;
    case cudaDevAttrMaxTexture1DLinearWidth:
        return TEXTURE_WORDS;
    case cudaDevAttrMaxPersistingL2CacheSize:
        return persists ? card.l2_bytes / 8 * 5 : 0;
    case cudaDevAttrMaxAccessPolicyWindowSize:
        return persists ? 128 * MIB : 0;
    default:
        quit(EXIT_FAILED, "tests/gallery/card.c lacks the attribute %d", (int)attribute);
    }
}

INSTEAD_OF(cudaError_t, cudaDeviceGetAttribute, int *value, enum cudaDeviceAttr attribute,
           int index UNUSED) {
    *value = (int)attribute_of(attribute);
    return cudaSuccess;
}
