/* NVML's energy counter moves only about every 100 ms. So the launches run in short batches, the
 * counter is read during each, and what counts is the work from one change to a later one. */
#include "../row/present.h"
#include "monitor.h"

/* A batch outlasts a reading of the counter, so the GPU never idles. Each end of the window is
 * uncertain by one batch, which is at most 2% of it. */
static const double BATCH_SECONDS = 0.02;
enum { WINDOW_BATCHES = 50, MOST_BATCH_LAUNCHES = 10000 };

struct meter {
    energy_launch *launch;
    void *context;
    uint32_t batch_launches;
    uint64_t batches;
    unsigned long long millijoules;
};

static bool read_counter(struct meter *meter) {
    return nvml_ask("nvmlDeviceGetTotalEnergyConsumption", nvml_card, &meter->millijoules);
}

/* Runs `batches`, and then on until the counter rises. */
static bool run_to_change(struct meter *meter, uint32_t batches) {
    for (uint32_t batch = 0; batch < batches + WINDOW_BATCHES; batch++) {
        const unsigned long long before = meter->millijoules;
        for (uint32_t index = 0; index < meter->batch_launches; index++) {
            meter->launch(meter->context);
        }
        const bool was_read = read_counter(meter);
        gpu_wait();
        meter->batches++;
        if (!was_read || meter->millijoules < before) {
            return false;
        }
        if (batch >= batches && meter->millijoules > before) {
            return true;
        }
    }
    return false;
}

void energy_measure(uint32_t column, energy_launch *launch, void *context, double operations) {
    if (!row.point->wants_energy || row.point->device->target != TARGET_GPU) {
        return;
    }
    struct meter meter = {launch, context};
    if (!read_counter(&meter)) {
        row_note("NVML has no energy counter for this card");
        return;
    }
    const double seconds = GPU_SECONDS_OF(launch(context));
    meter.batch_launches = (uint32_t)fmin(ceil(BATCH_SECONDS / seconds), MOST_BATCH_LAUNCHES);
    const bool has_started = run_to_change(&meter, 1);
    const struct meter start = meter;
    if (has_started && run_to_change(&meter, WINDOW_BATCHES - 1)) {
        const uint64_t launches = (meter.batches - start.batches) * meter.batch_launches;
        const double joules = (double)(meter.millijoules - start.millijoules) / 1e3;
        row_set(column, 1e9 * joules / (double)launches / operations);
    } else {
        row_note("the energy counter stopped counting");
    }
}
