#include "sweep.h"

enum { MAX_WORDS = 64 };

static const char blanks[] = " \t";
static const char *const target_names[] = {[TARGET_GPU] = "gpu", [TARGET_HOST] = "host", NULL};

/* Whether the lines under it are for this sweep. */
static bool heading_suits(const struct sweep *sweep, char *rest) {
    char *inside = strsep(&rest, "]");
    REFUSE_IF(!rest || !strchr("#", rest[strspn(rest, blanks)]),
              "a heading stands alone in brackets: [gpu default full]");
    uint32_t targets = 0, profiles = 0;
    for (const char *word; (word = strsep(&inside, " \t,"));) {
        const size_t target = place_among(target_names, word);
        const size_t profile = place_among(profile_names, word);
        REFUSE_IF(*word && !target_names[target] && !profile_names[profile],
                  "'%.80s' is not one of gpu, host, quick, default, full, check", word);
        targets |= target_names[target] ? 1U << target : 0;
        profiles |= profile_names[profile] ? 1U << profile : 0;
    }
    return (!targets || targets >> sweep->device->target & 1) &&
           (!profiles || profiles >> sweep->profile & 1);
}

/* Splits in place, as a shell would: at blanks outside quotes, up to a comment. Gives the count. */
static int split_words(char *line, char *words[MAX_WORDS]) {
    int count = 0;
    while (*line && *line != '#') {
        REFUSE_IF(count == MAX_WORDS, "more than %d words", MAX_WORDS);
        char *end = words[count++] = line;
        char quote = '\0';
        for (; *line && (quote || !strchr(" \t#", *line)); line++) {
            if (quote ? *line == quote : *line == '"' || *line == '\'') {
                quote = (char)(quote ? '\0' : *line);
            } else {
                *end++ = *line;
            }
        }
        REFUSE_IF(quote, "the quote %c is not closed", quote);
        line += strspn(line, blanks); /* a comment right after the word is cut off with it */
        *end = '\0';
    }
    return count;
}

/* A word processor or a web page puts in characters that look like the right ones. */
static const char *lookalike_among(char *const *words, int count) {
    for (int word = 0; word < count; word++) {
        if (!fnmatch("*[!\1-\177]*", words[word], 0)) {
            return pool_printf("'%.80s' has a character that is not ASCII, such as a no-break "
                               "space, a curly quote or a long dash; type it again: ",
                               words[word]);
        }
    }
    return "";
}

static void read_sweep(struct sweep *sweep, const struct options *overrides, bool suits, int count,
                       char **words) {
    /* People paste whole commands: `memfathom latency ...`, `bin/memfathom-latency ...`. */
    static const char prefix[] = "memfathom-";
    if (count > 1 && !strcmp(basename(words[0]), "memfathom")) {
        words++;
        count--;
    }
    const char *program = basename(words[0]);
    const char *name =
        strncmp(program, prefix, strlen(prefix)) ? words[0] : program + strlen(prefix);
    if (!strcasecmp(name, sweep->benchmark->name)) {
        struct options line = options_parse(sweep->benchmark, count, words, FROM_PLAN);
        for (size_t at = 0; at < OPTION_DEVICE; at++) {
            const bool is_overridden = overrides->given[at] && at != OPTION_VARIANT;
            line.given[at] = is_overridden ? overrides->given[at] : line.given[at];
        }
        sweep_add(sweep, &line, suits);
    } else if (!build_benchmarks[place_among(build_benchmarks, name)]) {
        quit(EXIT_USAGE, "'%.80s' is not a benchmark; allowed: %s", name,
             all_joined(build_benchmarks, " "));
    }
}

void plan_add_points(struct plan plan, const struct options *overrides, struct sweep *sweep) {
    bool suits = true;
    const char *at = plan.text, *const end = at + plan.bytes;
    for (uint32_t number = 1; at < end; number++) {
        at += text_mark_bytes(at, (size_t)(end - at)); /* on any line: plans get joined with cat */
        const char *const start = at;
        const char *const place = pool_printf("%s, line %u: ", plan.name, number);
        while (at < end && *at != '\n' && *at != '\r') {
            at++;
        }
        quit_blames(place);
        REFUSE_IF(at - start > MAX_PLAN_LINE_BYTES, "longer than the limit of %d bytes",
                  MAX_PLAN_LINE_BYTES);
        REFUSE_IF(!text_is_utf8(start, (size_t)(at - start)),
                  "not UTF-8 text; save the file as UTF-8");
        char *const line = text_trimmed(pool_copy(start, (size_t)(at - start)));
        if (*line == '[') {
            suits = heading_suits(sweep, line + 1);
        } else if (*line && *line != '#') {
            char *words[MAX_WORDS + 1] = {0};
            const int count = split_words(line, words);
            quit_blames(joined(place, "", lookalike_among(words, count)));
            read_sweep(sweep, overrides, suits, count, words);
        }
        at += at < end && *at == '\r';
        at += at < end && *at == '\n';
    }
    quit_blames("");
}
