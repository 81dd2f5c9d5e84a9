/* The least time of a kernel that reads and writes so many bytes: many such kernels in one graph,
 * in the fastest of a few shapes.
 *
 * Read schema.h (what a row holds) and this file, then step.h, kernels.cu and job.c. */
#include "base.h"
#include "benchmark.h"
#include "schema.h"
#include "step.h"

/* A graph takes a few µs to start. It has so many launches, or else moves so many times L2, that
 * this is under 1% of its time. A trial of a shape needs less, as all have the same start. */
enum { MOST_LAUNCHES = 512, COLD_L2S = 32, WARM_L2S = 48, TRIAL_SHARE = 12, LEAD_IN_L2S = 3 };
enum { SLOT_BYTES = 512, SAMPLES = 3 };

#define AS_SHAPE(threads, unroll) {threads, unroll},
static const struct shape shapes[] = {
    EACH_SHAPE(AS_SHAPE){128, 2, FRONT}, {256, 1, FRONT}, {256, 4, PHASED}, {1024, 4, PHASED}};
static const char *const order_names[] = {[SPREAD] = "", [FRONT] = " front", [PHASED] = " phased"};

static void settle(struct point *point) {
    struct value *const values = point->values;
    uint64_t read = values[READ].number, write = values[WRITE].number;
    if (!values[READ].present && !values[WRITE].present) {
        write = values[BYTES].number * values[WRITTEN_PCT].number / 100;
        read = values[BYTES].number - write;
    }
    read = divide_up(read, TRAFFIC_LINE_BYTES) * TRAFFIC_LINE_BYTES;
    write = divide_up(write, TRAFFIC_LINE_BYTES) * TRAFFIC_LINE_BYTES;
    values[READ] = (struct value){true, read};
    values[WRITE] = (struct value){true, write};
    values[BYTES].number = read + write;
    values[WRITTEN_PCT].number = (100 * write + (read + write) / 2) / larger(read + write, 1);
    if (values[SMS].number == point->device->processors) {
        values[SMS] = (struct value){0};
    }
}

/* The launches of a point, and their buffers. */
struct ring {
    const struct point *point;
    bool is_cold, in_place;
    uint32_t sms, launches, *d_found;
    struct vector *d_in, *d_out;
    uint64_t in_step, out_step; /* from one launch's buffer to that of the next, in vectors */
    uint64_t out_bytes;         /* of all launches */
};

static uint64_t slot_bytes(uint64_t bytes) { return round_down(bytes, SLOT_BYTES) + SLOT_BYTES; }

static struct ring make_ring(const struct point *point) {
    const uint64_t all = point->device->processors;
    const uint64_t read = value_of(point, READ), write = value_of(point, WRITE);
    struct ring ring = {point, point->variant == COLD, value_of(point, IN_PLACE)};
    ring.sms = (uint32_t)(point->values[SMS].present ? value_of(point, SMS) : all);
    /* A quarter of the SMs keep DRAM busy. Fewer take longer, and so get fewer bytes. */
    const uint64_t bytes = (ring.is_cold ? COLD_L2S : WARM_L2S) * point->device->l2_bytes *
                           smaller(4 * (uint64_t)ring.sms, all) / all;
    ring.launches =
        (uint32_t)smaller(bytes / (read + write + 1) + 1, point->check_only ? 3 : MOST_LAUNCHES);
    ring.d_found = keep("found", 0, gpu_alloc, MOST_LAUNCHES * sizeof *ring.d_found, NULL);
    const uint64_t slots = ring.is_cold ? ring.launches : 1;
    const uint64_t out_slot =
        slot_bytes(ring.in_place ? larger(read, write) + MOST_TILE_BYTES : write);
    ring.out_bytes = slots * out_slot;
    ring.d_in = ring.d_out = keep_at_least("out", 0, gpu_alloc, ring.out_bytes, NULL);
    ring.in_step = ring.out_step = ring.is_cold ? out_slot / VECTOR_BYTES : 0;
    if (!ring.in_place) {
        bool fresh = false;
        ring.d_in = keep_at_least("in", point->seed, gpu_alloc, slots * slot_bytes(read), &fresh);
        gpu_fill_random(ring.d_in, fresh ? slots * slot_bytes(read) : 0, point->seed);
        ring.in_step = ring.is_cold ? slot_bytes(read) / VECTOR_BYTES : 0;
    }
    return ring;
}

static struct input input_of(const struct ring *ring, uint32_t launch) {
    return (struct input){ring->point->seed, ring->in_place && !ring->is_cold ? launch : 0,
                          launch * ring->in_step};
}

static struct job job_of(const struct ring *ring, struct shape shape, uint32_t launch) {
    struct job job =
        job_for(shape, value_of(ring->point, READ), value_of(ring->point, WRITE), ring->in_place);
    job.in.d_start = ring->d_in + launch * ring->in_step;
    job.out.d_start = ring->d_out + launch * ring->out_step;
    job.d_found = ring->d_found + launch;
    job.needle = needle_at(
        job, input_of(ring, launch),
        sampled_thread(ring->point->seed, launch, value_of(ring->point, READ) / VECTOR_BYTES));
    return job;
}

static void *capture(const struct ring *ring, struct shape shape, uint32_t launches) {
    const uint32_t most_blocks = shape.threads == LOOPING_THREADS ? ring->sms : UINT32_MAX;
    graph_begin();
    for (uint32_t launch = 0; launch < launches; launch++) {
        traffic_launch(job_of(ring, shape, launch), most_blocks, gpu_stream());
    }
    return graph_end();
}

/* One large launch of the same mix leaves L2 as a long cold run would: with none of the ring in it,
 * and with as many write-backs due as the graph will leave behind. */
static struct job lead_in_for(const struct point *point, enum order order) {
    const uint64_t bytes = LEAD_IN_L2S * point->device->l2_bytes;
    const uint64_t read =
        round_down(bytes * (100 - value_of(point, WRITTEN_PCT)) / 100, SLOT_BYTES);
    /* Launches that are smaller than L2 blend there, whatever their order. */
    order = value_of(point, BYTES) > point->device->l2_bytes ? order : SPREAD;
    struct job job = job_for((struct shape){256, 4, order}, read, bytes - read, false);
    job.in.d_start = keep("lead-in", 0, gpu_alloc, bytes, NULL);
    job.out.d_start = job.in.d_start + read / VECTOR_BYTES;
    job.d_found = &job.in.d_start->x;
    job.needle = POISON_WORD;
    return job;
}

static double time_graph(const struct ring *ring, struct shape shape, void *graph) {
    gpu_timer_start();
    if (ring->is_cold) {
        traffic_launch(lead_in_for(ring->point, shape.order), UINT32_MAX, NULL);
        gpu_timer_restart();
    }
    graph_launch(graph);
    return gpu_timer_stop();
}

/* Blocks that loop keep to a few SMs. On all, they give each SM the same lines in every launch, so
 * a nearly full L2 holds fewer twice. The smallest blocks gain only where most bytes are written.
 * Writes may only be parted from reads where each phase is far longer than a read's latency. */
static bool is_worth_trying(const struct ring *ring, struct shape shape) {
    const uint64_t read = value_of(ring->point, READ), write = value_of(ring->point, WRITE);
    const uint64_t covered = ring->in_place ? larger(read, write) : read + write;
    const uint64_t l2_bytes = ring->point->device->l2_bytes;
    const bool may_order[] = {[SPREAD] = true,
                              [FRONT] = read && write && read != write,
                              [PHASED] = read && write && !ring->in_place && covered > l2_bytes};
    if (!may_order[shape.order]) {
        return false;
    }
    const bool loops = shape.threads == LOOPING_THREADS;
    if (ring->point->values[SMS].present) {
        return loops || job_for(shape, read, write, false).tiles <= ring->sms;
    }
    if (loops) {
        return !ring->is_cold && covered >= l2_bytes / 2 && covered <= l2_bytes;
    }
    return shape.threads != FEWEST_THREADS || write >= read;
}

static struct shape fastest_shape(const struct ring *ring) {
    struct shape fastest = shapes[0];
    double least_seconds = INFINITY;
    for (size_t at = 0; at < COUNT_OF(shapes); at++) {
        struct shape shape = shapes[at];
        /* Where a block takes long, an SM that has one more than the others delays the launch. */
        shape.even_over = shape.threads == LOOPING_THREADS || shape.unroll >= 16 ? ring->sms : 0;
        if (!is_worth_trying(ring, shape)) {
            continue;
        }
        void *const graph = capture(ring, shape, (uint32_t)divide_up(ring->launches, TRIAL_SHARE));
        if (!ring->is_cold) {
            graph_launch(graph);
        }
        const double seconds = time_graph(ring, shape, graph);
        fastest = seconds < least_seconds ? shape : fastest;
        least_seconds = fmin(least_seconds, seconds);
    }
    return fastest;
}

/* Every launch must have found its needle, and a sample of the output must be the CPU's. */
static uint64_t check_ring(const struct ring *ring, struct shape shape, uint32_t repeat) {
    uint32_t found[MOST_LAUNCHES];
    uint64_t checksum = 0;
    gpu_copy(found, ring->d_found, ring->launches * sizeof *found);
    for (uint32_t launch = 0; launch < ring->launches; launch++) {
        ROW_CHECK(found[launch] == job_of(ring, shape, launch).needle,
                  "no thread of launch %u read what the CPU expects", launch);
    }
    for (uint32_t sample = 0; value_of(ring->point, WRITE) && sample < SAMPLES; sample++) {
        const uint32_t any = (uint32_t)sampled_thread(repeat, sample, ring->launches);
        const uint32_t launch = ring->is_cold ? any : ring->launches - 1;
        const struct job job = job_of(ring, shape, launch);
        const uint64_t index =
            sampled_thread(repeat, sample, value_of(ring->point, WRITE) / VECTOR_BYTES);
        struct vector there, *d_at, expected = output_at(job, input_of(ring, launch), index, &d_at);
        gpu_copy(&there, d_at, sizeof there);
        ROW_CHECK(memcmp(&there, &expected, sizeof there) == 0,
                  "launch %u wrote a vector that differs from the CPU's", launch);
        checksum = checksum_add(checksum, vector_sum(there));
    }
    return checksum_add(checksum, found[0]);
}

static void measure(const struct point *point) {
    ROW_SKIP_IF(value_of(point, SMS) > point->device->processors, "this card has only %u SMs",
                point->device->processors);
    const struct ring ring = make_ring(point);
    const uint64_t bytes = value_of(point, BYTES);
    gpu_wait_for_scrubbing();
    const struct shape shape = fastest_shape(&ring);
    row_set_text(SHAPE,
                 pool_printf("%ux%u%s", shape.threads, shape.unroll, order_names[shape.order]));
    row_set_footprint(ring.in_place ? 0 : bytes * (ring.is_cold ? ring.launches : 1));
    void *const graph = capture(&ring, shape, ring.launches);
    for (uint32_t repeat = 0; row_wants_repeat(); repeat++) {
        gpu_poison(ring.d_found, ring.launches * sizeof *ring.d_found);
        if (ring.in_place) {
            gpu_fill_random(ring.d_out, ring.out_bytes, point->seed);
        } else {
            gpu_poison(ring.d_out, ring.out_bytes);
        }
        const double seconds = time_graph(&ring, shape, graph) / ring.launches;
        row_record((struct sample){.seconds = seconds,
                                   .bytes = (double)bytes,
                                   .latency_ns = 1e9 * seconds,
                                   .checksum = check_ring(&ring, shape, repeat)});
    }
}

static bool share_curve(const struct point *a, const struct point *b) {
    return a->variant == b->variant && value_of(a, WRITTEN_PCT) == value_of(b, WRITTEN_PCT) &&
           value_of(a, SMS) == value_of(b, SMS) && value_of(a, IN_PLACE) == value_of(b, IN_PLACE);
}

/* A line between two rows is a good guess, except where the data leaves L2. There the rate falls
 * from one size to the next, and the gap is halved until the fall or the gap is small. */
static bool refine(const struct finished_point *finished, size_t count, struct point *next) {
    const double small_fall = 1.06, small_gap = 1.1;
    foreach (low, finished, count) {
        const double low_bytes = (double)value_of(&low->point, BYTES);
        double high_bytes = INFINITY, high_rate = NAN;
        foreach (at, finished, count) {
            const double bytes = (double)value_of(&at->point, BYTES);
            if (bytes > low_bytes && bytes < high_bytes && share_curve(&at->point, &low->point)) {
                high_bytes = bytes;
                high_rate = at->reading.gb_per_s;
            }
        }
        if (low->reading.gb_per_s > small_fall * high_rate && high_bytes > small_gap * low_bytes &&
            low_bytes >= MIB) {
            *next = low->point;
            next->values[READ].present = next->values[WRITE].present = false;
            next->values[BYTES].number = (uint64_t)sqrt(low_bytes * high_bytes);
            settle(next);
            return true;
        }
    }
    return false;
}

BENCHMARK("What is the least time in which a kernel can read and write so many bytes?",
          .settle = settle, .measure_gpu = measure, .refine = refine)
