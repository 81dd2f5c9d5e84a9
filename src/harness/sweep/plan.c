#include "sweep.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MAX_WORDS = 64 };

static const char blanks[] = " \t";
static const char *const target_names[] = {[TARGET_GPU] = "gpu", [TARGET_HOST] = "host"};

struct reader {
    const struct sweep_text *overrides;
    struct sweep *sweep;
    bool under_our_heading;
};

char *plan_read(const char *path, struct plan *plan, struct complaint *complaint) {
    char *text = or_quit(malloc(MAX_PLAN_BYTES + 1));
    FILE *file = fopen(path, "rb");
    *plan = (struct plan){path, text, file ? fread(text, 1, MAX_PLAN_BYTES + 1, file) : 0};
    bool whole = file && !ferror(file);
    if (!whole) {
        complain(complaint, "--plan: cannot read %s: %s", path, strerror(errno));
    } else if (plan->bytes > MAX_PLAN_BYTES) {
        whole = complain(complaint, "--plan: %s is larger than the limit of %s", path,
                         size_text(MAX_PLAN_BYTES).text);
    }
    if (file) {
        fclose(file);
    }
    if (!whole) {
        free(text);
    }
    return whole ? text : NULL;
}

/* Sets the bit of `word`'s place among `names`, if it is there. */
static bool mark_name(const char *word, const char *const *names, size_t count, uint32_t *bits) {
    for (size_t index = 0; index < count; index++) {
        if (!strcasecmp(word, names[index])) {
            *bits |= 1U << index;
            return true;
        }
    }
    return false;
}

static bool read_heading(struct reader *reader, char *inside, struct complaint *complaint) {
    char *rest = inside;
    inside = strsep(&rest, "]");
    if (!rest || !strchr("#", rest[strspn(rest, blanks)])) {
        return complain(complaint, "a heading stands alone in brackets: [gpu default full]");
    }
    uint32_t targets = 0, profiles = 0;
    for (const char *word; (word = strsep(&inside, " \t,"));) {
        if (*word && !mark_name(word, target_names, COUNT_OF(target_names), &targets) &&
            !mark_name(word, profile_names, PROFILES, &profiles)) {
            return complain(complaint,
                            "'%.80s' is not one of gpu, host, quick, default, full, check", word);
        }
    }
    reader->under_our_heading = (!targets || targets >> reader->sweep->device->target & 1) &&
                                (!profiles || profiles >> reader->sweep->profile & 1);
    return true;
}

/* Splits in place, as a shell would: at blanks outside quotes, up to a comment. */
static bool split_words(char *line, char **words, int *count, struct complaint *complaint) {
    for (*count = 0;; (*count)++) {
        line += strspn(line, blanks);
        words[*count] = NULL;
        if (!*line || *line == '#') {
            return true;
        }
        if (*count == MAX_WORDS) {
            return complain(complaint, "more than %d words", MAX_WORDS);
        }
        char *end = words[*count] = line;
        char quote = '\0';
        for (; *line && (quote || !strchr(" \t#", *line)); line++) {
            if (quote ? *line == quote : *line == '"' || *line == '\'') {
                quote = (char)(quote ? '\0' : *line);
            } else {
                *end++ = *line;
            }
        }
        if (quote) {
            return complain(complaint, "the quote %c is not closed", quote);
        }
        line += strspn(line, blanks); /* a comment right after the word is cut off with it */
        *end = '\0';
    }
}

static bool is_benchmark(const char *name, struct complaint *complaint) {
    for (const char *const *known = build_benchmarks; *known; known++) {
        if (!strcasecmp(name, *known)) {
            return true;
        }
    }
    complain(complaint, "'%.80s' is not a benchmark; allowed:", name);
    for (const char *const *known = build_benchmarks; *known; known++) {
        complain_further(complaint, " %s", *known);
    }
    return false;
}

static void override(struct sweep_text *sweep, const struct sweep_text *overrides) {
    sweep->seed = overrides->seed ? overrides->seed : sweep->seed;
    sweep->reps = overrides->reps ? overrides->reps : sweep->reps;
    sweep->energy = overrides->energy || sweep->energy;
    sweep->refine = overrides->refine || sweep->refine;
    for (size_t index = 0; index < MAX_PARAMETERS; index++) {
        if (overrides->values[index]) {
            sweep->values[index] = overrides->values[index];
        }
    }
}

static bool read_sweep(struct reader *reader, int count, char **words,
                       struct complaint *complaint) {
    /* People paste whole commands: `memfathom latency ...`, `bin/memfathom-latency ...`. */
    static const char prefix[] = "memfathom-";
    if (count > 1 && !strcmp(basename(words[0]), "memfathom")) {
        words++;
        count--;
    }
    const char *program = basename(words[0]);
    const char *name =
        strncmp(program, prefix, strlen(prefix)) ? words[0] : program + strlen(prefix);
    const struct benchmark *benchmark = reader->sweep->benchmark;
    if (strcasecmp(name, benchmark->name)) {
        return is_benchmark(name, complaint);
    }
    struct options options;
    if (!options_parse(benchmark, count, words, FROM_PLAN, &options, complaint)) {
        return false;
    }
    override(&options.sweep, reader->overrides);
    return reader->under_our_heading
               ? sweep_add(reader->sweep, &options.sweep, complaint)
               : sweep_text_is_valid(reader->sweep, &options.sweep, complaint);
}

/* A word processor or a web page puts in characters that look like the right ones. */
static bool blame_lookalike(char **words, struct complaint *complaint) {
    for (; *words; words++) {
        for (const char *at = *words; *at; at++) {
            if (!isascii(*at)) {
                return complain(complaint,
                                "'%.80s' has a character that is not ASCII, such as a no-break "
                                "space, a curly quote or a long dash; type it again",
                                *words);
            }
        }
    }
    return false;
}

static bool read_line(struct reader *reader, const char *start, size_t bytes,
                      struct complaint *complaint) {
    if (bytes > MAX_PLAN_LINE_BYTES) {
        return complain(complaint, "longer than the limit of %d bytes", MAX_PLAN_LINE_BYTES);
    }
    if (!text_is_utf8(start, bytes)) {
        return complain(complaint, "not UTF-8 text; save the file as UTF-8");
    }
    char line[MAX_PLAN_LINE_BYTES + 1];
    memcpy(line, start, bytes);
    line[bytes] = '\0';
    char *first = line + strspn(line, blanks);
    if (*first == '[') {
        return read_heading(reader, first + 1, complaint);
    }
    char *words[MAX_WORDS + 1];
    int count = 0;
    return split_words(first, words, &count, complaint) &&
           (count == 0 || read_sweep(reader, count, words, complaint) ||
            blame_lookalike(words, complaint));
}

bool plan_add_points(const struct plan *plan, const struct sweep_text *overrides,
                     struct sweep *sweep, struct complaint *complaint) {
    struct reader reader = {overrides, sweep, .under_our_heading = true};
    const char *const end = plan->text + plan->bytes;
    const char *at = plan->text;
    for (uint32_t line = 1; at < end; line++) {
        at += text_mark_bytes(at, (size_t)(end - at)); /* on any line: plans get joined with cat */
        const char *const start = at;
        while (at < end && *at != '\n' && *at != '\r') {
            at++;
        }
        struct complaint cause;
        if (!read_line(&reader, start, (size_t)(at - start), &cause)) {
            return complain(complaint, "%s, line %u: %s", plan->name, line, cause.text);
        }
        at += at < end && *at == '\r';
        at += at < end && *at == '\n';
    }
    return true;
}
