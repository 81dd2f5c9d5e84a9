/* memfathom limit: how far a kernel is from the least time for its bytes. */
#include "least.h"

enum { READ, WRITE, TOOK, SMS, IN_PLACE, DEVICE, CSV };
static const struct option_kind options[] = {
    [READ] = {"read", "SIZE", "bytes that the kernel reads: 64M, 512B or 0"},
    [WRITE] = {"write", "SIZE", "bytes that it writes"},
    [TOOK] = {"took", "TIME", "what it takes: 19.6us, 0.02ms"},
    [SMS] = {"sms", "N", "it keeps to so many SMs"},
    [IN_PLACE] = {"in-place", NULL, "it writes over what it reads"},
    [DEVICE] = {"device", "INDEX|UUID", "the GPU to measure (default 0)"},
    [CSV] = {"csv", NULL, "print key,value,unit"},
    {0},
};
static const char usage[] =
    "memfathom limit [RUN] --read SIZE --write SIZE [--took TIME] [OPTION]...\n\n"
    "Gives the least time in which a kernel can read and write so many bytes, with its launch. "
    "It is measured now, or interpolated between the rows of a run.";

/* A real kernel that is at the limit can be timed this much below it. */
static const double noise = 1.05;
/* A smaller number with no unit was as likely meant as KiB or MiB. */
enum { LEAST_BARE_BYTES = 65536 };

struct question {
    struct arguments given;
    struct traffic work;
    double took_us;
};

static double bytes_of(struct arguments given, int option) {
    const char *const text = given.values[option], *const name = options[option].name;
    REFUSE_IF(!text, "limit needs --%s SIZE, such as 64M or 0", name);
    uint64_t bytes = 0;
    const char *const fault = size_parse(text, &bytes);
    REFUSE_IF(fault, "--%s: '%.80s' %s", name, text, fault);
    REFUSE_IF(bytes && bytes < LEAST_BARE_BYTES && !strpbrk(text, "bBkKmMgGtT"),
              "--%s: '%.80s' lacks its unit: B, K, M or G", name, text);
    return (double)bytes;
}

static double time_us(const char *text) {
    /* The micro sign, and the Greek letter that looks the same. */
    static const char *const units[] = {"ns", "us", "\u00b5s", "\u03bcs", "ms", "s", NULL};
    static const double unit_us[] = {1e-3, 1, 1, 1, 1e3, 1e6, NAN};
    char *unit = NULL;
    const double number = strtod(text, &unit);
    const double us = number * unit_us[place_among(units, unit + strspn(unit, " "))];
    REFUSE_IF(!isnormal(us) || us < 0 || strpbrk(text, "xX"),
              "--took: '%.80s' is not a time with its unit, such as 19.6us", text);
    return us;
}

static struct question question_of(int argc, char **argv) {
    const struct arguments given = arguments_parse(argc, argv, usage, options);
    REFUSE_IF(given.operand_count + (given.values[DEVICE] != NULL) > 1,
              "limit takes one run to read, or else a --device to measure");
    return (struct question){given,
                             {bytes_of(given, READ), bytes_of(given, WRITE),
                              option_count("sms", given.values[SMS], 1, UINT16_MAX),
                              given.values[IN_PLACE]},
                             given.values[TOOK] ? time_us(given.values[TOOK]) : NAN};
}

/* It also measures all SMs and the empty launch, to tell what sets the limit. */
static void limit_plan(int argc, char **argv) {
    const struct question question = question_of(argc, argv);
    const struct traffic work = question.work;
    const char *const device =
        question.given.values[DEVICE] ? question.given.values[DEVICE] : "auto";
    const char *const line = pool_printf("traffic --read %.0f --write %.0f --in-place %s",
                                         work.read, work.write, work.in_place ? "yes" : "no");
    const char *const plan = pool_printf("%s\n%s\ntraffic --variant warm --bytes 0", line,
                                         sentence("%s --sms %s", line, as_whole(work.sms)));
    REFUSE_IF(!strcmp(device, "host"), "--device: limit needs a GPU");
    if (question.given.operand_count == 0) {
        request_rows((struct wanted_rows){"traffic", plan, replaced(device, "auto", "0")});
    }
}

/* Ends the program unless the run can answer for this work. */
static void require_fit(const struct run *run, struct traffic work) {
    const char *const disturbed = run->condition.disturbed;
    const double covered = work.in_place ? fmax(work.read, work.write) : work.read + work.write;
    REFUSE_IF(covered > run_number(run, "memory_bytes"), "%s is more than the card's memory, %s",
              as_size(covered), as_size(run_number(run, "memory_bytes")));
    REFUSE_IF(work.sms > run_number(run, "processors"), "--sms: the card has only %s SMs",
              run_text(run, "processors"));
    REFUSE_IF(disturbed,
              "that gives no limit, as %s; the card must be cool, and idle but for "
              "MEMFATHOM_IDLE_PROCESSES=N that only wait",
              disturbed);
}

static _Noreturn void quit_for_lack_of_rows(const struct run *run) {
    const struct run_benchmark *const traffic = run_benchmark(run, "traffic");
    const struct rows rows = rows_all(traffic ? traffic->table : NULL);
    const struct rows skipped = rows_where(rows, "status=skipped");
    REFUSE_IF(!command_measured() && rows.count,
              "%s has no rows of traffic near this work; leave it out to measure now", run->folder);
    REFUSE_IF(!command_measured(),
              "%s has no rows of traffic; leave it out to measure now, or make a run with: "
              "memfathom run --bench traffic",
              run->folder);
    quit(skipped.count ? EXIT_USAGE : EXIT_FAILED, "that could not be measured: %s",
         skipped.count ? rows_text(skipped, 0, "note") : "traffic failed");
}

struct limit {
    double us;
    const char *bound;
};

static struct limit limit_of(const struct run *run, const char *variant, struct traffic work) {
    const double us = least_us(run, variant, work);
    if (isnan(us)) {
        quit_for_lack_of_rows(run);
    }
    /* A fifth is more than noise, and less than what L2 or more SMs gain where they matter. */
    const double clear_gain = 1.2;
    work.sms = NAN;
    return (struct limit){us, us < 2 * launch_us(run)                          ? "launch"
                              : us > clear_gain * least_us(run, variant, work) ? "SM"
                              : clear_gain * us < least_us(run, "cold", work)  ? "L2"
                                                                               : "DRAM"};
}

/* Whether the warm time rises far faster than the bytes, as no line between two rows follows. */
static bool is_on_cliff(const struct run *run, struct traffic work) {
    const double step = 1.05, steep = 1.25;
    const struct traffic less = {work.read / step, work.write / step, work.sms, work.in_place};
    const struct traffic more = {work.read * step, work.write * step, work.sms, work.in_place};
    return least_us(run, "warm", more) > steep * least_us(run, "warm", less);
}

static void say_reached(double took_us, const char *variant, double least) {
    say("%s µs reaches %s%% of the %s limit, so at most %s µs can be saved.", as_number(took_us),
        as_whole(fmin(100, 100 * least / took_us)), variant, as_number(fmax(0, took_us - least)));
}

static void say_verdict(struct question question, double cold, double warm, double launch) {
    const double took = question.took_us;
    if (took * noise >= cold) {
        say_reached(took, "cold", cold);
        if (cold > noise * warm) {
            say("If you timed it again and again on the same buffers,");
            say_reached(took, "warm", warm);
        }
    } else if (took * noise >= warm) {
        say("That is below the cold limit, so its data was in L2, or it left write-backs undone.");
        say_reached(took, "warm", warm);
    } else {
        say("%s µs is below both limits, so it is not the whole time for these bytes. A profiler "
            "leaves out the launch, %s µs here, and the write-backs that are still due. A timer on "
            "the CPU must wait for the GPU.%s Or the kernel moves fewer bytes.",
            as_number(took), as_number(launch),
            question.work.in_place ? "" : " A kernel that writes over its input needs --in-place.");
    }
}

static int limit_main(int argc, char **argv) {
    const struct question question = question_of(argc, argv);
    const char *const named = question.given.operand_count ? question.given.operands[0] : ".";
    const struct run *const run = run_load(command_measured() ? command_measured() : named);
    const struct traffic work = question.work;
    require_fit(run, work);
    const struct limit cold = limit_of(run, "cold", work), warm = limit_of(run, "warm", work);
    const double peak_us = (work.read + work.write) / run_number(run, "pins_gb_per_s") / 1e3;
    if (question.given.values[CSV]) {
        struct findings found = {0};
        findings_add(&found, "cold.us", cold.us, "us");
        findings_add(&found, "warm.us", warm.us, "us");
        findings_add(&found, "datasheet.us", peak_us, "us");
        findings_add(&found, "launch.us", launch_us(run), "us");
        findings_add_text(&found, "cold.bound", cold.bound);
        findings_add_text(&found, "warm.bound", warm.bound);
        findings_add(&found, "cold.reached_pct", 100 * cold.us / question.took_us, "%");
        findings_add(&found, "warm.reached_pct", 100 * warm.us / question.took_us, "%");
        fputs(findings_csv(&found), stdout);
        return EXIT_DONE;
    }
    say("The least time to read %s and write %s%s, on %s%s:\n", as_size(work.read),
        as_size(work.write), work.in_place ? " in place" : "",
        sentence("%s SMs of ", as_whole(work.sms)), as_text(run_text(run, "device")));
    say("cold\t%s µs if the data is in DRAM (%s-bound)\n", as_number(cold.us), cold.bound);
    say("warm\t%s µs if each launch has the same buffers (%s-bound)\n", as_number(warm.us),
        warm.bound);
    say("datasheet\t%s µs at peak memory bandwidth, with no launch\n", as_number(peak_us));
    say("\n");
    if (question.took_us > 0) {
        say_verdict(question, cold.us, warm.us, launch_us(run));
    }
    if (!command_measured() && is_on_cliff(run, work)) {
        say("Here the data just leaves L2, so the warm limit is rough. Without a run, it is "
            "measured.");
    }
    say("To compare, time many launches in one CUDA graph and divide by their number. Events "
        "around one launch, as in Triton's do_bench, add a few µs.\n");
    return EXIT_DONE;
}

COMMAND(limit, "how far is your kernel from the least time for its bytes?", .plan = limit_plan,
        .run = limit_main)
