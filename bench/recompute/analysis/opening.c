/* The top of the page: the answer, a picture of why, and sliders to try other sizes. */
#include "report/section.h"

/* In the units of the picture's viewBox. */
enum { FIRST_TRIP_AT = 62, ROOM_FOR_TRIPS = 290, WIDEST_TRIP = 36, MOST_TRIPS_DRAWN = 32 };

struct way {
    const char *name, *hue;
    uint64_t trips, bytes;
    double gops_per_s;
};

/* Each dip of its line is one trip from the processor and back. */
static void draw_way(FILE *html, struct way way, double trip_width, double fastest,
                     double cached_bytes) {
    const char *const place = isnan(cached_bytes)                ? "memory"
                              : (double)way.bytes > cached_bytes ? "DRAM"
                                                                 : "a cache";
    fprintf(
        html,
        "<div style=\"--hue: var(--%s)\"><b>%s: %s %s to %s for a word</b>\n"
        "<svg viewBox=\"0 0 360 84\" role=\"img\" aria-label=\"Trips from the processor and "
        "back\">\n"
        "<rect width=\"360\" height=\"18\" rx=\"3\"/><text x=\"4\" y=\"13\">processor</text>\n"
        "<rect y=\"66\" width=\"360\" height=\"18\" rx=\"3\"/><text x=\"4\" y=\"79\">%s</text>\n",
        way.hue, way.name, as_whole((double)way.trips), way.trips == 1 ? "trip" : "trips", place,
        place);
    for (uint64_t trip = 0; trip < smaller(way.trips, MOST_TRIPS_DRAWN); trip++) {
        const double turn = FIRST_TRIP_AT + ((double)trip + 0.5) * trip_width;
        fprintf(html,
                "<path d=\"M%.1f 18L%.1f 66L%.1f 18\"/><circle cx=\"%.1f\" cy=\"66\" r=\"3.5\"/>",
                turn - trip_width / 2, turn, turn + trip_width / 2, turn);
    }
    fprintf(html,
            "</svg>\n<div class=\"bar\" style=\"width: %.1f%%\"></div>\n<p><b>%s</b> billion words "
            "a second</p></div>\n",
            100 * way.gops_per_s / fastest, as_number(way.gops_per_s));
}

static const char *picture_html(struct workload at, double stored, double recomputed,
                                double cached_bytes) {
    const double width =
        fmin(WIDEST_TRIP, ROOM_FOR_TRIPS / (double)smaller(at.depth, MOST_TRIPS_DRAWN));
    struct builder html;
    fputs("<div class=\"pair trips\">\n", builder_open(&html));
    draw_way(html.stream, (struct way){"Stored", "accent", 1, at.dataset_bytes, stored}, width,
             fmax(stored, recomputed), cached_bytes);
    draw_way(html.stream, (struct way){"Recomputed", "alert", at.depth, at.cache_bytes, recomputed},
             width, fmax(stored, recomputed), cached_bytes);
    return joined(builder_close(&html), "", "</div>\n");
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

static const char *slider_html(const struct slider *slider, uint64_t usual,
                               const char *(*as_stop)(double)) {
    const char *stops = "";
    size_t usual_stop = 0;
    for (size_t at = 0; at < slider->count; at++) {
        stops = joined(stops, ";", as_stop((double)slider->values[at]));
        usual_stop = slider->values[at] <= usual ? at : usual_stop;
    }
    return pool_printf("<input type=\"range\" min=\"0\" max=\"%zu\" value=\"%zu\" "
                       "data-stops=\"%s\"><output></output>",
                       slider->count - 1, usual_stop, stops);
}

/* Every setting of the sliders, with what the model makes of it: the page only looks it up. */
static const char *trial_html(const struct section *out, const struct model *model) {
    static const char *const winners[] = {
        [STORING_WINS] = "loses", [BOTH_TIE] = "ties", [RECOMPUTE_WINS] = "wins"};
    const struct workload usual = HEADLINE_WORKLOAD;
    const double most_bytes = fmax(fmin(run_number(out->run, "memory_bytes"), 4 * (double)GIB),
                                   (double)usual.dataset_bytes);
    const struct slider datasets = sizes_from(16 * KIB, 4, most_bytes),
                        caches = sizes_from(16 * KIB, 2, (double)GIB);
    const struct slider depths = {{1, 2, 3, 4, 8, 16, 32}, 7};
    struct builder settings;
    builder_open(&settings);
    for (size_t at = 0; at < datasets.count * caches.count * depths.count; at++) {
        const struct workload workload = {datasets.values[at / depths.count / caches.count],
                                          caches.values[at / depths.count % caches.count],
                                          depths.values[at % depths.count], usual.rounds};
        const struct prediction made = model_predict(model, workload);
        fprintf(settings.stream, "%s %s %s %s %s%s%s;", winners[winner_at(made.slowdown)],
                as_number(fmax(made.slowdown, 1 / made.slowdown)),
                as_number(made.stored_gops_per_s), as_number(made.recompute_gops_per_s),
                bound_name(made.bound),
                workload.cache_bytes >= workload.dataset_bytes ? " big" : "",
                made.extrapolated ? " out" : "");
    }
    const char *const error = sentence(
        "Where they were also measured, they are off by a median of %s%%, and at worst by %s%%.",
        as_fixed(found_number(out, "model.median_error_pct"), 1),
        as_fixed(found_number(out, "model.max_error_pct"), 1));
    return html_filled(
        "trial.html",
        (const char *const[]){"dataset", slider_html(&datasets, usual.dataset_bytes, as_size),
                              "cache", slider_html(&caches, usual.cache_bytes, as_size), "depth",
                              slider_html(&depths, usual.depth, as_whole), "error", error,
                              "settings", builder_close(&settings), NULL});
}

static void open_with(struct section *out, const char *verdict, const char *picture,
                      const char *why) {
    answer(out, "%s", joined(verdict, " ", why));
    out->at_top[TOP_ANSWER] =
        pool_printf("<section class=\"answer\">\n<p class=\"note\">Is it faster to store a large "
                    "dataset, or to recompute each word of it from a smaller table?</p>\n"
                    "<p class=\"verdict\">%s</p>\n%s<p>%s</p>\n</section>\n",
                    as_html(verdict), picture, as_html(why));
}

static void describe(struct section *out) {
    const char *missing = NULL, *const disturbed = out->run->condition.disturbed;
    if (disturbed) {
        open_with(out, pool_printf("There is no verdict on recompute, as %s.", disturbed), "",
                  "Run again on an idle, cool card.");
        return;
    }
    const struct headline pair = headline_of(out->run);
    const struct model *const model = model_of_run(out->run, &missing);
    const struct prediction made =
        model ? model_predict(model, pair.workload)
              : (struct prediction){.cached_bytes = fmax(run_number(out->run, "l2_bytes"),
                                                         run_number(out->run, "l3_bytes"))};
    const char *why = model ? bound_text(&made, pair)
                            : pool_printf("The model needs rows that this run lacks. Run the "
                                          "benchmarks that measure them: %s.",
                                          missing);
    const bool is_measured = pair.recompute_gops_per_s > 0;
    if (!is_measured && !model) {
        open_with(out, "There is no verdict on recompute.", "", why);
        return;
    }
    const double stored = is_measured ? pair.stored_gops_per_s : made.stored_gops_per_s;
    const double recomputed = is_measured ? pair.recompute_gops_per_s : made.recompute_gops_per_s;
    why = joined(rates_text(pair.workload, stored, recomputed), " ", why);
    why = joined(why, " ",
                 !is_measured
                     ? "Both rates are predicted: this run did not measure them at full occupancy."
                 : !is_headline(pair.workload)
                     ? "This run lacks the headline point, and this is its nearest."
                     : "");
    why = joined(why, " ",
                 sentence("One trip to DRAM costs as much as %s integer operations, so a value "
                          "that takes fewer is better computed than read.",
                          as_whole(found_number(out, "random_access.free_operations"))));
    open_with(out, verdict_text(stored / recomputed),
              picture_html(pair.workload, stored, recomputed, made.cached_bytes), why);
    out->at_top[TOP_TRIAL] = model ? trial_html(out, model) : NULL;
}

SECTION("opening", AFTER_ALL_FINDINGS, "Opening", NULL, describe, PART_OTHER, .of_whole_run = true)
