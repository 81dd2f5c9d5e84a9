#include "opening.h"

#include "report/model/model.h"

/* In the units of the picture's viewBox. */
enum { FIRST_TRIP_AT = 62, ROOM_FOR_TRIPS = 290, WIDEST_TRIP = 36, MOST_TRIPS_DRAWN = 32 };

static void describe_way(struct facts *facts, uint64_t trips, double trip_width, double bytes,
                         double cached_bytes, double bar_pct) {
    facts_flag(facts, "to_dram", bytes > cached_bytes);
    facts_flag(facts, "to_cache", bytes <= cached_bytes);
    facts_number(facts, "bar_pct", bar_pct);
    for (uint64_t trip = 0; trip < smaller(trips, MOST_TRIPS_DRAWN); trip++) {
        struct facts *const item = facts_item(facts, "trips");
        facts_number(item, "start", FIRST_TRIP_AT + (double)trip * trip_width);
        facts_number(item, "turn", FIRST_TRIP_AT + ((double)trip + 0.5) * trip_width);
        facts_number(item, "end", FIRST_TRIP_AT + ((double)trip + 1) * trip_width);
    }
}

void describe_picture(struct facts *facts, struct workload at, double stored_gops_per_s,
                      double recompute_gops_per_s, double cached_bytes) {
    const double trip_width =
        fmin(WIDEST_TRIP, ROOM_FOR_TRIPS / (double)smaller(at.depth, MOST_TRIPS_DRAWN));
    const double fastest = fmax(stored_gops_per_s, recompute_gops_per_s);
    describe_verdict(facts, stored_gops_per_s, recompute_gops_per_s);
    describe_way(facts_item(facts, "stored_way"), 1, trip_width, (double)at.dataset_bytes,
                 cached_bytes, 100 * stored_gops_per_s / fastest);
    describe_way(facts_item(facts, "recompute_way"), at.depth, trip_width, (double)at.cache_bytes,
                 cached_bytes, 100 * recompute_gops_per_s / fastest);
}

struct slider {
    uint64_t values[32];
    size_t count;
};

static struct slider sizes_from(uint64_t bytes, uint64_t factor, double most_bytes) {
    struct slider slider = {0};
    for (; (double)bytes <= most_bytes; bytes *= factor) {
        slider.values[slider.count++] = bytes;
    }
    return slider;
}

static void list_slider(struct facts *facts, const char *name, const struct slider *slider,
                        uint64_t usual) {
    struct facts *const item = facts_item(facts, name);
    facts_number(item, "last_stop", (double)slider->count - 1);
    for (size_t at = 0; at < slider->count; at++) {
        facts_number(facts_item(item, "stops"), "value", (double)slider->values[at]);
        if (slider->values[at] <= usual) {
            facts_number(item, "usual_stop", (double)at);
        }
    }
}

void describe_trial(struct facts *facts, const struct model *model, double memory_bytes) {
    const struct workload usual = HEADLINE_WORKLOAD;
    const double most_bytes =
        fmax(fmin(memory_bytes, 4 * (double)GIB), (double)usual.dataset_bytes);
    const struct slider datasets = sizes_from(16 * KIB, 4, most_bytes),
                        caches = sizes_from(16 * KIB, 2, (double)GIB);
    const struct slider depths = {{1, 2, 3, 4, 8, 16, 32}, 7};
    list_slider(facts, "dataset_slider", &datasets, usual.dataset_bytes);
    list_slider(facts, "cache_slider", &caches, usual.cache_bytes);
    list_slider(facts, "depth_slider", &depths, usual.depth);
    for (size_t at = 0; at < datasets.count * caches.count * depths.count; at++) {
        const struct workload workload = {datasets.values[at / depths.count / caches.count],
                                          caches.values[at / depths.count % caches.count],
                                          depths.values[at % depths.count], usual.rounds};
        const struct prediction made = model_predict(model, workload);
        struct facts *const item = facts_item(facts, "settings");
        describe_verdict(item, made.stored_gops_per_s, made.recompute_gops_per_s);
        facts_text(item, "bound", bound_name(made.bound));
        facts_flag(item, "extrapolates", made.extrapolated != 0);
        facts_flag(item, "saves_nothing", workload.cache_bytes >= workload.dataset_bytes);
    }
}
