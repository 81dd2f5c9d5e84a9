/* A whole program learns its surroundings from variables:
 *   STAND_IN_CARD    a row of cards.csv, less its first cell
 *   STAND_IN_FAULT   "CALLS ERROR [CARDS]", as in struct fault; it lasts
 *   STAND_IN         settings, such as "cards=8 ecc_errors=2" */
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

static void read_settings(const char *text) {
    const struct {
        const char *name;
        uint64_t *value;
    } settings[] = {
        {"cards=", &stand_in.card_count},
        {"clock_events=", &stand_in.clock_events},
#define OF_NVML(name) {#name "=", &stand_in.nvml.name}
        OF_NVML(ecc_errors),
        OF_NVML(remap_pending),
        OF_NVML(remap_failed),
        OF_NVML(retired_pages),
        OF_NVML(unrepairable),
        OF_NVML(sram_threshold),
        OF_NVML(recovery_action),
        OF_NVML(compute_mode),
        OF_NVML(utilisation_pct),
        OF_NVML(used_mib),
    };
    for (size_t at = 0; at < COUNT_OF(settings); at++) {
        const char *const found = strstr(text, settings[at].name);
        *settings[at].value = found ? strtoull(found + strlen(settings[at].name), NULL, 10) : 0;
    }
    stand_in.other_processes = strstr(text, "other_process") != NULL;
}

static void read_fault(const char *text) {
    static char calls[64];
    char *rest = NULL;
    snprintf(calls, sizeof calls, "%.*s", (int)strcspn(text, " "), text);
    const int error = (int)strtol(text + strlen(calls), &rest, 10);
    stand_in.fault = (struct fault){calls, error, .lasts = true, (uint32_t)strtoul(rest, NULL, 10)};
}

int stand_in_visible = ALL_VISIBLE;

/* A UUID, or a place in the order of PCI addresses. */
static int visible_card(const char *text) {
    return !*text                       ? NONE_VISIBLE
           : !strncmp(text, "GPU-a", 5) ? text[5] - '0'
                                        : (int)((strtoul(text, NULL, 10) + 1) % stand_in_cards());
}

__attribute__((constructor)) static void read_environment(void) {
    char *const cells = getenv("STAND_IN_CARD");
    const char *const settings = getenv("STAND_IN"), *const fault = getenv("STAND_IN_FAULT");
    const char *const visible = getenv("CUDA_VISIBLE_DEVICES");
    if (cells) {
        read_card(cells);
    }
    if (fault && *fault) {
        read_fault(fault);
    }
    if (settings) {
        read_settings(settings);
        stand_in_visible = visible ? visible_card(visible) : ALL_VISIBLE;
    }
}
