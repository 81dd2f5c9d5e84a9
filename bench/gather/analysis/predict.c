#include "model.h"

#include "../step.h"

/* DRAM is read in halves of a line, which are a CPU's lines. */
enum { HALF_BYTES = LINE_BYTES / 2, PAGE_BYTES = 2 << 20 };

/* Where two levels' limits meet, the rate is 2^(-1/4), or 84%, of either. */
static const double KNEE_POWER = 4;
/* From tables of 1 to 16 MiB, the H100 and the H200 both get rows as fast as if L1 were so much
 * larger. The likely cause is that neighbouring SMs share a line that is on its way from L2. */
static const double MERGING_GAIN = 1.75;
/* Between two events: a kernel's start and end, and three trips to DRAM for its ids and rows. */
static const double LAUNCH_US = 5.2;
/* The errors that the model aims to stay within. */
static const double AIM_MEDIAN_PCT = 10, AIM_MAX_PCT = 25;

/* The shares of the ids that reach a tier with a new line, and with a new half. */
struct traffic {
    double lines, halves;
};

/* The ids that one SM gets, as the blocks of `sum` are dealt out in turn. A CPU thread takes one
 * long stretch, which is like the whole list. Sorted ids repeat side by side, so they are too. */
static struct id_list list_of_one(const struct gather_model *model, struct id_list list,
                                  uint64_t row_bytes) {
    const uint64_t l1_bytes = (uint64_t)model->tiers[TIER_L1].bytes;
    if (!model->on_gpu || (!list.ids && list.is_sorted)) {
        return list;
    }
    if (!list.ids) {
        list.count = divide_up(list.count, model->processors);
        return list;
    }
    const uint64_t block_ids = BAG_ROWS * divide_up(SUM_BLOCK_THREADS * sizeof(float), row_bytes);
    uint32_t *own = POOL_NEW(uint32_t, list.count / model->processors + block_ids);
    uint64_t count = 0;
    for (uint64_t first = 0; first < list.count; first += block_ids * model->processors) {
        for (uint64_t at = first; at < smaller(first + block_ids, list.count); at++) {
            own[count++] = list.ids[at];
        }
    }
    /* A share that is too short to fill L1 says less of the lists to come than the whole does. */
    if (!list.is_warm || count * larger(row_bytes, LINE_BYTES) > 4 * l1_bytes) {
        list.ids = own;
        list.count = count;
    }
    return list;
}

/* How a list comes back to its lines, and to their halves. */
struct reuses {
    const struct reuse *lines, *halves;
};

static struct reuses reuses_of(struct id_list list, uint64_t row_bytes) {
    const struct reuse *lines = reuse_of(list, row_bytes, LINE_BYTES);
    return (struct reuses){lines,
                           row_bytes >= LINE_BYTES ? lines : reuse_of(list, row_bytes, HALF_BYTES)};
}

/* The mean number of aligned blocks that a row touches. The rows start at every multiple of the
 * largest power of two that divides their size. */
static double blocks_touched(uint64_t row_bytes, uint64_t block_bytes) {
    const uint64_t alignment = smaller(row_bytes & -row_bytes, block_bytes);
    return (double)(row_bytes + block_bytes - alignment) / (double)block_bytes;
}

/* A small row takes the room of a whole line, though only its half is fetched. */
static struct traffic traffic_past(const struct gather_model *model, double cache_bytes,
                                   struct reuses reuses, uint64_t row_bytes) {
    const uint64_t line_bytes = model->on_gpu ? LINE_BYTES : HALF_BYTES;
    const double room_bytes = blocks_touched(row_bytes, line_bytes) * (double)line_bytes;
    const double window =
        reuse_window(model->on_gpu ? reuses.lines : reuses.halves, cache_bytes / room_bytes);
    return (struct traffic){reuse_missed(reuses.lines, window),
                            reuse_missed(reuses.halves, window)};
}

/* A line's first half takes half_ns, and its second the rest of line_ns. The ids and the bags'
 * sums are streamed, and pass through every tier. */
static double row_ns(const struct tier_costs *tier, struct traffic traffic, uint64_t row_bytes) {
    const double lines = traffic.lines * blocks_touched(row_bytes, LINE_BYTES);
    const double halves = traffic.halves * blocks_touched(row_bytes, HALF_BYTES);
    const double streamed_lines = (sizeof(uint32_t) + (double)row_bytes / BAG_ROWS) / LINE_BYTES;
    return lines * tier->half_ns + (halves - lines) * (tier->line_ns - tier->half_ns) +
           streamed_lines * tier->line_ns;
}

/* Random reads work out each address, and scatter their lines. So a GPU's L1 serves `sum` faster,
 * and up to twice as fast where a row has many lines side by side. */
static double l1_gain(const struct gather_model *model, uint64_t row_bytes) {
    return !model->on_gpu || model->has_first_sum
               ? 1
               : 1 / (0.5 + 0.3 / blocks_touched(row_bytes, LINE_BYTES));
}

/* `own` is the list of one SM, of which `share` misses its L1. Near the end of a card's memory the
 * TLBs behind that one miss too, as the run's random reads show. */
static void translate(const struct gather_model *model, struct id_list own, uint64_t row_bytes,
                      double share, struct gather_prediction *made) {
    const struct tier_costs *const tlb = &model->tiers[TIER_TLB];
    const struct reuse *const pages = reuse_of(own, row_bytes, PAGE_BYTES);
    const double missed =
        fmin(share, reuse_missed(pages, reuse_window(pages, tlb->bytes / PAGE_BYTES)));
    uint64_t lowest = own.ids ? own.ids[0] : 0, highest = own.ids ? 0 : own.table_rows;
    for (uint64_t at = 0; own.ids && at < own.count; at++) {
        lowest = smaller(lowest, own.ids[at]);
        highest = larger(highest, own.ids[at]);
    }
    const double bytes = (double)((highest - lowest) * row_bytes);
    const double miss_ns = bytes > model->reach_bytes ? ns_at(model->reads, bytes) : tlb->half_ns;
    made->share[TIER_TLB] = 1 - missed;
    made->limit_gops_per_s[TIER_TLB] = 1 / (missed * miss_ns);
    if (made->limit_gops_per_s[TIER_TLB] < made->gops_per_s) {
        made->gops_per_s = made->limit_gops_per_s[TIER_TLB];
        made->bound = TIER_TLB;
    }
}

struct gather_prediction gather_predict(const struct gather_model *model, struct id_list list,
                                        uint64_t row_bytes) {
    if (row_bytes == 0) {
        return (struct gather_prediction){NAN, .launch_us = NAN};
    }
    const size_t mark = pool_mark();
    const struct reuses of_all = reuses_of(list, row_bytes);
    const struct id_list own = list_of_one(model, list, row_bytes);
    const struct reuses of_one = own.count == list.count ? of_all : reuses_of(own, row_bytes);
    struct gather_prediction made = {0};
    struct traffic reaching = {1, 1};
    double powers = 0;
    for (enum tier tier = 0; tier <= TIER_DRAM; tier++) {
        const struct tier_costs *costs = &model->tiers[tier];
        if (!costs->exists) {
            continue;
        }
        const struct traffic asked =
            tier == TIER_L2 && model->on_gpu
                ? traffic_past(model, MERGING_GAIN * model->tiers[TIER_L1].bytes, of_one, row_bytes)
                : reaching;
        made.limit_gops_per_s[tier] =
            (tier == TIER_L1 ? l1_gain(model, row_bytes) : 1) / row_ns(costs, asked, row_bytes);
        const struct reuses seen = costs->is_private ? of_one : of_all;
        struct traffic past = tier == TIER_DRAM
                                  ? (struct traffic){0}
                                  : traffic_past(model, costs->bytes, seen, row_bytes);
        past.lines = fmin(past.lines, reaching.lines);
        past.halves = fmin(past.halves, reaching.halves);
        made.share[tier] = reaching.halves - past.halves;
        reaching = past;
        powers += pow(made.limit_gops_per_s[tier], -KNEE_POWER);
        if (made.limit_gops_per_s[tier] < made.limit_gops_per_s[made.bound]) {
            made.bound = tier;
        }
    }
    made.gops_per_s = pow(powers, -1 / KNEE_POWER);
    if (model->tiers[TIER_TLB].exists) {
        translate(model, own, row_bytes, 1 - made.share[TIER_L1], &made);
    }
    made.launch_us = (model->on_gpu ? LAUNCH_US : 0) + (double)list.count / made.gops_per_s / 1e3;
    pool_release(mark);
    return made;
}

struct model_errors gather_check(const struct gather_model *model, const struct run *run) {
    const struct rows rows = rows_where(
        run_rows(run, "gather"),
        "variant=sum ids= gops_per_s>0 skew>=0 skew<=%d item>=4 item<=%d bytes>=%d bytes<=%.17g "
        "id_count>=1 id_count<=%.17g",
        MOST_SKEW, LARGEST_ROW_BYTES, LARGEST_ROW_BYTES, (double)LARGEST_SIZE,
        (double)LARGEST_SIZE);
    struct gather_model tested = *model;
    tested.has_first_sum = strverscmp(run_text(run, "version"), "0.3") < 0;
    double *const predicted = POOL_NEW(double, rows.count);
    for (size_t at = 0; at < rows.count; at++) {
        const uint64_t row_bytes = (uint64_t)rows_number(rows, at, "item");
        const struct id_list list = {
            .count = (uint64_t)rows_number(rows, at, "id_count"),
            .table_rows = (uint64_t)rows_number(rows, at, "bytes") / row_bytes,
            .skew = rows_number(rows, at, "skew"),
            .is_sorted = !strcasecmp(rows_text(rows, at, "order"), "sorted"),
        };
        predicted[at] = gather_predict(&tested, list, row_bytes).gops_per_s;
    }
    return errors_of(rows, predicted, AIM_MEDIAN_PCT, AIM_MAX_PCT);
}
