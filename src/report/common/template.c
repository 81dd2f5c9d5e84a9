#include "report/common/template.h"

#include "common.h"
#include "size.h"

#include <ctype.h>

/* Parts that include each other would otherwise never end. */
enum { DEEPEST_NESTING = 64 };

struct fact {
    const char *name;
    const char *text; /* NULL for a bare number or a list */
    double number;
    struct facts **items;
    size_t item_count;
};

struct facts {
    const struct facts *outer;
    struct fact *facts;
    size_t count;
};

struct facts *facts_new(const struct facts *outer) {
    struct facts *const facts = POOL_NEW(struct facts, 1);
    facts->outer = outer;
    return facts;
}

static struct fact *own_fact(const struct facts *facts, const char *name) {
    for (size_t at = 0; at < facts->count; at++) {
        if (strcmp(facts->facts[at].name, name) == 0) {
            return &facts->facts[at];
        }
    }
    return NULL;
}

static const struct fact *visible_fact(const struct facts *facts, const char *name) {
    static const struct fact unset = {.number = NAN};
    for (; facts; facts = facts->outer) {
        const struct fact *const fact = own_fact(facts, name);
        if (fact) {
            return fact;
        }
    }
    return &unset;
}

static struct fact *fact_to_set(struct facts *facts, const char *name) {
    struct fact *fact = own_fact(facts, name);
    if (!fact) {
        fact = POOL_APPEND(facts->facts, facts->count);
        *fact = (struct fact){.name = pool_copy(name, strlen(name)), .number = NAN};
    }
    return fact;
}

void facts_spelled(struct facts *facts, const char *name, const char *text, double number) {
    struct fact *const fact = fact_to_set(facts, name);
    fact->text = text && *text ? pool_copy(text, strlen(text)) : NULL;
    fact->number = isfinite(number) ? number : NAN;
}

void facts_number(struct facts *facts, const char *name, double number) {
    facts_spelled(facts, name, NULL, number);
}

void facts_text(struct facts *facts, const char *name, const char *text) {
    facts_spelled(facts, name, text, NAN);
}

void facts_flag(struct facts *facts, const char *name, bool flag) {
    facts_text(facts, name, flag ? "yes" : NULL);
}

struct facts *facts_item(struct facts *facts, const char *name) {
    struct fact *const list = fact_to_set(facts, name);
    struct facts *const item = facts_new(facts);
    facts_flag(item, "first", list->item_count == 0);
    facts_flag(item, "last", true);
    if (list->item_count > 0) {
        facts_flag(list->items[list->item_count - 1], "last", false);
    }
    list->items = pool_grow(list->items, list->item_count, sizeof(struct facts *));
    return list->items[list->item_count++] = item;
}

double facts_get_number(const struct facts *facts, const char *name) {
    return visible_fact(facts, name)->number;
}

const char *number_text(double number) {
    if (!isfinite(number)) {
        return "n/a";
    }
    /* 9.996 rounds to 10.0, and so has the decimals of a number above ten. */
    const double magnitude = floor(log10(fabs(number) * 1.0005));
    return as_fixed(number, number == floor(number) ? 0 : (int)fmin(fmax(2 - magnitude, 0), 9));
}

struct filling {
    FILE *out;
    const char *file;
    enum markup markup;
    int nesting;
};

static void write_escaped(const struct filling *filling, const char *text) {
    for (; *text; text++) {
        /* Some terminals also obey the controls U+0080 to U+009F. */
        const bool is_wide_control = *text == '\xc2' && (text[1] & 0xe0) == 0x80;
        if (is_wide_control || iscntrl((unsigned char)*text)) {
            fputc(' ', filling->out);
            text += is_wide_control;
        } else if (filling->markup == AS_HTML && strchr("<>&\"'", *text)) {
            fputs(*text == '<'   ? "&lt;"
                  : *text == '>' ? "&gt;"
                  : *text == '&' ? "&amp;"
                  : *text == '"' ? "&quot;"
                                 : "&#39;",
                  filling->out);
        } else {
            fputc(*text, filling->out);
        }
    }
}

static const char *value_text(const struct filling *filling, const struct facts *facts, char *tag) {
    const struct fact *const fact = visible_fact(facts, strsep(&tag, "|"));
    const char *const format = tag;
    if (isnan(fact->number) || !format) {
        return fact->text ? fact->text : number_text(fact->number);
    }
    if (strcmp(format, "size") == 0) {
        const double bytes = fmin(fmax(round(fact->number), 0), (double)LARGEST_SIZE);
        return pool_printf("%s", size_text((uint64_t)bytes).text);
    }
    if (!isdigit((unsigned char)format[0]) || format[1]) {
        quit(EXIT_FAILED, "template %s: there is no format |%s", filling->file, format);
    }
    return as_fixed(fact->number, format[0] - '0');
}

struct span {
    const char *start, *end;
};

struct tag {
    struct span whole; /* with its line, if it stands alone */
    char kind;         /* one of # ^ / > ! &, or 0 for a value */
    char *name;        /* NULL if there is no more tag */
};

static struct tag next_tag(struct span text, const char *text_start) {
    const char *const open = memmem(text.start, (size_t)(text.end - text.start), "{{", 2);
    const char *const close = open ? memmem(open, (size_t)(text.end - open), "}}", 2) : NULL;
    if (!close) {
        return (struct tag){{text.end, text.end}, 0, NULL};
    }
    struct tag tag = {{open, close + 2}, (char)(strchr("#^/>!&", open[2]) ? open[2] : 0), NULL};
    const char *const name = open + 2 + (tag.kind != 0);
    tag.name = pool_copy(name, (size_t)(close - name));
    const char *line = open;
    while (line > text.start && line[-1] == ' ') {
        line--;
    }
    if (tag.kind && tag.kind != '&' && (line == text_start || line[-1] == '\n') &&
        close + 2 < text.end && close[2] == '\n') {
        tag.whole = (struct span){line, close + 3};
    }
    return tag;
}

/* The tag that closes the block `name`, which `text` is inside. */
static struct tag closing_tag(const struct filling *filling, struct span text, const char *start,
                              const char *name) {
    for (int open = 1;;) {
        const struct tag tag = next_tag(text, start);
        if (!tag.name) {
            quit(EXIT_FAILED, "template %s: {{/%s}} is missing", filling->file, name);
        }
        if (strcmp(tag.name, name) == 0) {
            open += (tag.kind == '#' || tag.kind == '^') - (tag.kind == '/');
        }
        if (open == 0) {
            return tag;
        }
        text.start = tag.whole.end;
    }
}

/* NULL if the file has no such part. */
static const char *part_of(const char *file, const char *part) {
    const char *const text =
        pool_printf("\n%s", file_read(shared_path(pool_printf("templates/%s", file)), NULL));
    const char *const heading = pool_printf("\n@@ %s\n", part), *start = strstr(text, heading);
    if (!start) {
        return NULL;
    }
    start += strlen(heading);
    const char *const next = strstr(start - 1, "\n@@ ");
    return next ? pool_copy(start, (size_t)(next + 1 - start)) : start;
}

/* Without the line ends that close it, a part can stand inside a sentence. */
static const char *filled(const char *text, struct filling filling, const struct facts *facts);

static void include(struct filling filling, struct tag tag, const struct facts *facts) {
    char *part = tag.name + strspn(tag.name, " ");
    if (strchr(part, ':')) {
        filling.file = strsep(&part, ":");
    }
    if (++filling.nesting > DEEPEST_NESTING) {
        quit(EXIT_FAILED, "template %s: the part %s includes itself", filling.file, part);
    }
    if (is_strict() && !part_of(filling.file, part)) {
        quit(EXIT_FAILED, "template %s: there is no part \"%s\"", filling.file, part);
    }
    const char *const text = filled(part_of(filling.file, part), filling, facts);
    fprintf(filling.out, "%s%s", text, *text && tag.whole.end[-1] == '\n' ? "\n" : "");
}

static void fill(const struct filling *filling, struct span text, const char *start,
                 const struct facts *facts) {
    while (text.start < text.end) {
        const struct tag tag = next_tag(text, start);
        fwrite(text.start, 1, (size_t)(tag.whole.start - text.start), filling->out);
        text.start = tag.whole.end;
        if (!tag.name) {
            return;
        }
        const struct fact *const fact = visible_fact(facts, tag.name);
        if (tag.kind == '#' || tag.kind == '^') {
            const struct tag close = closing_tag(filling, text, start, tag.name);
            const struct span body = {text.start, close.whole.start};
            const bool is_set = fact->text || !isnan(fact->number);
            for (size_t at = 0; tag.kind == '#' && at < fact->item_count; at++) {
                fill(filling, body, start, fact->items[at]);
            }
            if (fact->item_count == 0 && is_set == (tag.kind == '#')) {
                fill(filling, body, start, facts);
            }
            text.start = close.whole.end;
        } else if (tag.kind == '/') {
            quit(EXIT_FAILED, "template %s: {{/%s}} closes nothing", filling->file, tag.name);
        } else if (tag.kind == '>') {
            include(*filling, tag, facts);
        } else if (tag.kind == '&') {
            fputs(fact->text ? fact->text : "", filling->out);
        } else if (tag.kind != '!') {
            write_escaped(filling, value_text(filling, facts, tag.name));
        }
    }
}

static const char *filled(const char *text, struct filling filling, const struct facts *facts) {
    text = text ? text : "";
    struct builder result;
    filling.out = builder_open(&result);
    fill(&filling, (struct span){text, text + strlen(text)}, text, facts);
    char *const whole = builder_close(&result);
    while (result.length > 0 && whole[result.length - 1] == '\n') {
        whole[--result.length] = '\0';
    }
    return whole;
}

const char *template_fill(const char *text, const struct facts *facts, enum markup markup) {
    return filled(text, (struct filling){.file = "text", .markup = markup}, facts);
}

const char *template_render(const char *file, const char *part, const struct facts *facts,
                            enum markup markup) {
    return filled(part_of(file, part), (struct filling){.file = file, .markup = markup}, facts);
}
