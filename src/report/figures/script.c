#include "figures.h"

enum { USUAL_ORDER = 50 };

/* Cuts `=> label` off the line, and returns the label. */
static const char *cut_label(char *line) {
    char *const arrow = strstr(line, "=>");
    if (arrow) {
        *arrow = '\0';
    }
    return arrow ? text_trimmed(arrow + 2) : "";
}

static void read_axis(struct figure *figure, struct axis *axis, char *words) {
    static const char *const scales[] = {"linear", "log", "size", "text", NULL};
    char *rest = NULL;
    axis->label = strstr(words, "=>") ? cut_label(words) : NULL;
    axis->column = strtok_r(words, " ", &rest);
    for (const char *word; axis->column && (word = strtok_r(NULL, " ", &rest));) {
        if (strcmp(word, "*") == 0) {
            axis->factor = strtod(rest, &rest);
        } else if (scales[place_among(scales, word)]) {
            axis->scale = (enum scale)place_among(scales, word);
        } else {
            figure->why_not =
                pool_printf("its script has \"%s\" for linear, log, size or text", word);
        }
    }
}

/* A key that is none of these is the start of an ordinary comment; under test, a single word is
 * taken for a typing error. */
static void read_line(struct figure *figure, const char *key, char *value) {
    const struct setting {
        const char *key, **text;
    } texts[] = {{"benchmark", &figure->benchmark}, {"section", &figure->section},
                 {"question", &figure->question},   {"title", &figure->title},
                 {"caption", &figure->caption},     {"only", &figure->only},
                 {"place", &figure->place}};
    const struct setting *const known = FIND(one, texts, COUNT_OF(texts), !strcmp(key, one->key));
    if (known) {
        *known->text = value;
    } else if (!strcmp(key, "order")) {
        figure->order = strtod(value, NULL);
    } else if (is_listed("x y z", key)) {
        read_axis(figure, *key == 'x' ? &figure->x : *key == 'y' ? &figure->y : &figure->z, value);
    } else if (is_listed("rows rule mark", key)) {
        const char *const label = cut_label(value);
        struct request *const request = strcmp(key, "rows")
                                            ? POOL_APPEND(figure->lines, figure->line_count)
                                            : POOL_APPEND(figure->filters, figure->filter_count);
        *request = (struct request){key, text_trimmed(value), label};
    } else if (is_strict() && !strchr(key, ' ')) {
        quit(EXIT_FAILED, "plots/%s.gp: there is no key \"%s\"", figure->name, key);
    }
}

/* The leading comments, with each line that is indented further joined to the one before. */
static char *header_of(const char *text, const char **rest) {
    struct builder header;
    builder_open(&header);
    while (*text == '#') {
        const int length = (int)strcspn(text, "\r\n"), indent = (int)strspn(text + 1, " ");
        fprintf(header.stream, "%c%.*s", indent > 1 ? ' ' : '\n', length - 1 - indent,
                text + 1 + indent);
        text += length + (int)strspn(text + length, "\r\n");
    }
    *rest = text + strspn(text, " \t\r\n");
    return builder_close(&header);
}

static const char *check_slot(const char *slot, const void *figure) {
    if (fnmatch("+([a-z0-9_.-])?([|]size|[|][0-3])", slot, FNM_EXTMATCH)) {
        (*(struct figure *const *)figure)->why_not =
            pool_printf("its script has {{%s}}, but a slot is {{name}}, {{name|size}} or "
                        "{{name|0}} to {{name|3}}",
                        slot);
    }
    return "";
}

/* latency.gp and latency-order.gp are latency's. Of two such names, the longer. */
static const char *benchmark_named_in(const char *script_name) {
    const char *found = "";
    for (const char *const *name = build_benchmarks; *name; name++) {
        if (matches_any_case(joined(*name, "", "?(-*)"), script_name) &&
            strlen(*name) > strlen(found)) {
            found = *name;
        }
    }
    return found;
}

struct figure figure_of_script(const char *name, const char *text) {
    struct figure figure = {name,           benchmark_named_in(name),
                            .question = "", .title = name,
                            .caption = "",  .only = "",
                            .place = "",    .order = USUAL_ORDER,
                            .x.factor = 1,  .y.factor = 1,
                            .z.factor = 1,  .drawing = POOL_NEW(struct drawing, 1)};
    char *lines = header_of(text, &figure.commands);
    slots_filled(lines, check_slot, &(struct figure *){&figure});
    while (lines) {
        char *value = strsep(&lines, "\n");
        const char *const key = strsep(&value, ":");
        if (value) {
            read_line(&figure, key, text_trimmed(value));
        }
    }
    figure.section = figure.section ? figure.section : figure.benchmark;
    figure.keeps_repeats = !figure.z.column && strstr(text, "\neval dots");
    if (figure.filter_count > 0 && (!*figure.benchmark || !figure.x.column || !figure.y.column)) {
        figure.why_not = "its script has `rows:`, and so needs `benchmark:`, `x:` and `y:`";
    }
    if (figure.y.scale == SCALE_TEXT) {
        figure.why_not = "only the x axis can be `text`";
    }
    return figure;
}
