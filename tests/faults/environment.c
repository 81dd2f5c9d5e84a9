/* A whole program learns its card from STAND_IN_CARD: a row of cards.csv, less its first cell. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base.h"
#include "stand_in.h"

#define CONTEXT_BYTES (256 * MIB)

struct card stand_in_card = {
    "Made-up card",
    .compute_capability = 90,
    .processors = 2,
    .threads_per_processor = 2048,
    .blocks_per_processor = 32,
    .shared_kib_per_processor = 100,
    .l2_bytes = 4 * MIB,
    .memory_bytes = CARD_BYTES,
    .bus_bits = 256,
    .memory_mhz = 1000,
    .clock_mhz = 1000,
};

/* An integrated GPU's machine has no other memory. */
static void describe_machine(void) {
    static char memory[64];
    static const char *const files[] = {"/proc/meminfo", memory, NULL};
    const uint64_t bytes = stand_in.integrated ? stand_in_card.memory_bytes : 64 * GIB;
    snprintf(memory, sizeof memory, "MemAvailable: %llu kB\n", (unsigned long long)(bytes / KIB));
    stand_in.files = files;
}

static void read_card(char *cells) {
    struct card *card = &stand_in_card;
    uint64_t watchdog = 0, integrated = 0, desktop_mib = 0;
    uint64_t *const numbers[] = {&card->compute_capability,
                                 &card->processors,
                                 &card->threads_per_processor,
                                 &card->blocks_per_processor,
                                 &card->shared_kib_per_processor,
                                 &card->l2_bytes,
                                 &card->memory_bytes,
                                 &card->bus_bits,
                                 &card->memory_mhz,
                                 &card->clock_mhz,
                                 &watchdog,
                                 &integrated,
                                 &desktop_mib};
    snprintf(card->name, sizeof card->name, "%.*s", (int)strcspn(cells, ","), cells);
    cells += strlen(card->name);
    for (size_t at = 0; at < COUNT_OF(numbers); at++) {
        if (*cells != ',') {
            quit(EXIT_USAGE, "STAND_IN_CARD must be a row of cards.csv, less its first cell");
        }
        *numbers[at] = strtoull(cells + 1, &cells, 10);
    }
    stand_in.partitioned = strstr(card->name, " MIG ");
    stand_in.drives_display = watchdog;
    stand_in.integrated = integrated;
    stand_in.taken_bytes = CONTEXT_BYTES + desktop_mib * MIB;
    describe_machine();
}

__attribute__((constructor)) static void read_environment(void) {
    char *cells = getenv("STAND_IN_CARD");
    if (cells) {
        read_card(cells);
    }
}
