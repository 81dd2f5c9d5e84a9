#include "measure.h"

#include <ctype.h>
#include <inttypes.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "../schema.h"
#include "random.h"
#include "report/common/common.h"

/* What a kernel streams that reads two pairs of floats, say, for each look-up. */
enum { USUAL_STREAM_BYTES = 16 };
/* The sweep goes no further than tables that are quick to fill. */
enum { SWEEP_FILL_MS = 1000 };

bool is_shipped_function(const char *name) {
    return !strchr(name, ' ') &&
           strstr(SHIPPED_FUNCTIONS(AFTER_A_SPACE) " ", pool_printf(" %s ", name));
}

/* NULL for one that ships, and for a file that the benchmark will refuse. */
static const char *text_of(const char *function) {
    struct stat facts;
    const char *error = NULL;
    if (is_shipped_function(function) || stat(function, &facts)) {
        return NULL;
    }
    if (!S_ISREG(facts.st_mode)) {
        quit(EXIT_USAGE, "%s is not a plain file", function);
    }
    return file_try_read(pool_printf("%s%s", *function == '/' ? "" : "./", function), NULL, &error);
}

static const char *as_plan_word(const char *text) {
    struct builder word;
    fputc('\'', builder_open(&word));
    for (const char *at = text; *at; at++) {
        if (iscntrl((unsigned char)*at)) {
            quit(EXIT_USAGE, "the name %s has a control character; rename the file", text);
        }
        fputs(*at == '\'' ? "'\"'\"'" : pool_copy(at, 1), word.stream);
    }
    fputc('\'', word.stream);
    return builder_close(&word);
}

/* The digest makes the plan of an edited function another plan, so no old run can answer for it. */
static const char *plan_for(const struct question *question, const char *text) {
    uint64_t digest = 0;
    for (const char *at = text; at && *at; at++) {
        digest = checksum_add(digest, (uint8_t)*at);
    }
    const char *const start = pool_printf("lookup --function %s --pattern %s",
                                          as_plan_word(question->function), question->pattern);
    const double stream = question->stream > 0 ? question->stream : 0;
    const bool has_size = !isnan(question->entries);
    const char *const size = pool_printf("%.0f", question->entries);
    const char *const sweep =
        pool_printf("%s --stream %.0f --entries 1..%s --variant compute,global", start, stream,
                    has_size ? size : pool_printf("max --fill-ms %d", SWEEP_FILL_MS));
    return pool_printf("# Written by decide, for a text with the digest 0x%016" PRIx64 "\n"
                       "%s --stream %.0f,%d%s%s\n"
                       "[host]\n%s\n"
                       "[gpu]\n%s,texture,shuffle,constant,shared\n",
                       digest, start, stream, stream > 0 ? 0 : USUAL_STREAM_BYTES,
                       has_size ? " --entries " : "", has_size ? size : "", sweep, sweep);
}

static const char *new_folder(void) {
    char date[sizeof "20000101T000000Z"];
    const time_t now = time(NULL);
    strftime(date, sizeof date, "%Y%m%dT%H%M%SZ", gmtime(&now));
    return pool_printf("runs/%s-decide-%d", date, getpid());
}

void question_request(const struct question *question) {
    request_rows((struct wanted_rows){"lookup", plan_for(question, text_of(question->function)),
                                      question->device,
                                      question->folder ? question->folder : new_folder(), true});
}

const struct run *question_answered(const struct question *question) {
    const struct run *const run = run_load(command_measured());
    if (run_number(run, "exit.lookup") != EXIT_DONE) {
        quit(EXIT_FAILED, "there is no verdict on %s, as its run failed", question->function);
    }
    const char *const text = text_of(question->function);
    if (text) {
        file_write(pool_printf("%s/function.c", run->folder), text);
    }
    return run;
}
