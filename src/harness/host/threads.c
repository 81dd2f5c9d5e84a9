/* Bound threads that start together, and the CPU's clock. */
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <time.h>

#include "benchmark.h"
#include "topology.h"

enum { CLOCK_PROBES = 5, CLOCK_PROBE_ROUNDS = 20000, ADDS_PER_ROUND = 8 };

struct team {
    host_work *work;
    void *context;
    bool timed;
    atomic_uint awaited; /* threads that are not yet at the start line */
};

struct worker {
    struct team *team;
    pthread_t thread;
    uint32_t index;
    uint64_t first, end;
    bool bound;
    double clock_mhz, start_seconds, end_seconds;
};

double host_now_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

/* An add that needs the last one's result takes one cycle. An interruption only makes a probe
 * slower, so the fastest is the true one. */
static double measure_clock_mhz(void) {
    double fastest_seconds = INFINITY;
    for (uint32_t probe = 0; probe < CLOCK_PROBES; probe++) {
        uint64_t sum = 0, term = 1;
        const double start = host_now_seconds();
        for (uint32_t round = 0; round < CLOCK_PROBE_ROUNDS; round++) {
#pragma GCC unroll 8
            for (uint32_t add = 0; add < ADDS_PER_ROUND; add++) {
                sum += term;
                /* Hides both from the compiler, which would fold the adds into one. */
                __asm__ volatile("" : "+r"(sum), "+r"(term));
            }
        }
        fastest_seconds = fmin(fastest_seconds, host_now_seconds() - start);
    }
    return 1e-6 * CLOCK_PROBE_ROUNDS * ADDS_PER_ROUND / fastest_seconds;
}

static void *run_worker(void *argument) {
    struct worker *worker = argument;
    struct team *team = worker->team;
    worker->bound = topology_bind_thread(worker->index);
    if (team->timed) {
        worker->clock_mhz = worker->index == 0 ? measure_clock_mhz() : 0;
        for (team->awaited--; team->awaited;) {
            sched_yield();
        }
    }
    worker->start_seconds = host_now_seconds();
    team->work(team->context, worker->first, worker->end);
    worker->end_seconds = host_now_seconds();
    return NULL;
}

static double run_team(struct team *team, uint64_t items) {
    const uint32_t count = (uint32_t)clamped(items, 1, host_threads());
    struct worker *workers = or_quit(calloc(count, sizeof *workers));
    team->awaited = count;
    uint32_t started = 0;
    int error = 0;
    while (!error && started < count) {
        workers[started] = (struct worker){team, .index = started, .first = items * started / count,
                                           .end = items * (started + 1) / count};
        error = pthread_create(&workers[started].thread, NULL, run_worker, &workers[started]);
        started += !error;
    }
    team->awaited -= count - started;
    double start = INFINITY, end = 0;
    foreach (worker, workers, started) {
        pthread_join(worker->thread, NULL);
        start = fmin(start, worker->start_seconds);
        end = fmax(end, worker->end_seconds);
        if (team->timed && !worker->bound) {
            row_note("the system refused to bind the threads to CPUs");
        }
    }
    if (team->timed) {
        row_observe_clock(workers[0].clock_mhz);
    }
    if (team->timed && count > host_cpu_quota) {
        row_note("a CPU quota of %.3g CPUs is too small for %u thread%s, so this may be slow",
                 host_cpu_quota, count, count > 1 ? "s" : "");
    }
    free(workers);
    ROW_CHECK(!error, "cannot start %u threads: %s", count, strerror(error));
    return end - start;
}

void host_split(host_work *work, void *context, uint64_t items) {
    run_team(&(struct team){work, context, .timed = false}, items);
}

double host_time(host_work *work, void *context, uint64_t items) {
    return run_team(&(struct team){work, context, .timed = true}, items);
}
