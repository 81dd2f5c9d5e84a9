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

static const char *read_axis(struct axis *axis, char *words) {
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
            return pool_printf("its script has \"%s\" for linear, log, size or text", word);
        }
    }
    return NULL;
}

static void read_request(struct requests *list, char *line) {
    const char *const label = cut_label(line);
    *POOL_APPEND(list->requests, list->count) = (struct request){text_trimmed(line), label};
}

/* A key that is none of these is the start of an ordinary comment; under test, a single word is
 * taken for a typing error. */
static void read_line(struct figure *figure, const char *key, char *value) {
    struct script *const script = figure->script;
    const struct {
        const char *key;
        const char **text;
        struct axis *axis;
        struct requests *list;
    } keys[] = {
        {"benchmark", .text = &figure->benchmark},
        {"section", .text = &figure->section},
        {"question", .text = &figure->question},
        {"title", .text = &figure->title},
        {"caption", .text = &figure->caption},
        {"only", .text = &figure->only},
        {"place", .text = &figure->place},
        {"x", .axis = &script->x},
        {"y", .axis = &script->y},
        {"z", .axis = &script->z},
        {"rows", .list = &script->rows},
        {"rule", .list = &script->rules},
        {"mark", .list = &script->marks},
    };
    if (strcmp(key, "order") == 0) {
        figure->order = strtod(value, NULL);
        return;
    }
    foreach (known, keys, COUNT_OF(keys)) {
        if (strcmp(key, known->key) != 0) {
            continue;
        }
        if (known->text) {
            *known->text = value;
        } else if (known->list) {
            read_request(known->list, value);
        } else if (!figure->why_not) {
            figure->why_not = read_axis(known->axis, value);
        }
        return;
    }
    if (is_strict() && !strchr(key, ' ')) {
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
    *rest = text;
    return builder_close(&header);
}

static const char *check_slot(const char *slot, const void *figure) {
    const char *const format = slot + strspn(slot, "abcdefghijklmnopqrstuvwxyz0123456789_.-");
    if (format == slot || (*format && !strstr("|size |0 |1 |2 |3 ", pool_printf("%s ", format))) ||
        (*format && *format != '|')) {
        (*(struct figure *const *)figure)->why_not =
            pool_printf("its script has {{%s}}, but a slot is {{name}}, {{name|size}} or "
                        "{{name|0}} to {{name|3}}",
                        slot);
    }
    return "";
}

static const char *label_command(const char *name, struct axis axis) {
    return axis.label ? pool_printf("set %slabel '%s'\n", name, replaced(axis.label, "'", "''"))
                      : "";
}

/* A script with no commands draws what suits its axes. */
static const char *commands_of(const struct script *script) {
    const char *const own = script->commands + strspn(script->commands, " \t\r\n");
    const char *const usual = script->z.column                ? "heat"
                              : script->x.scale == SCALE_TEXT ? "bars"
                                                              : "lines";
    return pool_printf("%s%s%s%s", label_command("x", script->x), label_command("y", script->y),
                       label_command("cb", script->z),
                       *own ? own : pool_printf("eval %s\n", usual));
}

/* latency.gp and latency-order.gp are latency's. Of two such names, the longer. */
static const char *benchmark_named_in(const char *script_name) {
    const char *found = "";
    for (const char *const *name = build_benchmarks; *name; name++) {
        const size_t length = strlen(*name);
        if (strncmp(script_name, *name, length) == 0 && strchr("-", script_name[length]) &&
            length > strlen(found)) {
            found = *name;
        }
    }
    return found;
}

void script_read(struct figure *figure, const char *text) {
    struct script *const script = figure->script = POOL_NEW(struct script, 1);
    *script = (struct script){.x.factor = 1, .y.factor = 1, .z.factor = 1};
    figure->benchmark = benchmark_named_in(figure->name);
    figure->question = figure->caption = figure->only = figure->place = "";
    figure->title = figure->name;
    figure->order = USUAL_ORDER;
    for (char *lines = header_of(text, &script->commands); lines;) {
        char *value = strsep(&lines, "\n");
        const char *const key = strsep(&value, ":");
        if (value) {
            read_line(figure, key, text_trimmed(value));
        }
    }
    slots_filled(pool_copy(text, (size_t)(script->commands - text)), check_slot,
                 &(struct figure *){figure});
    script->commands = commands_of(script);
    figure->section = figure->section ? figure->section : figure->benchmark;
    script->keeps_repeats = !script->z.column && strstr(text, "\neval dots");
    if (script->rows.count > 0 && (!*figure->benchmark || !script->x.column || !script->y.column)) {
        figure->why_not = "its script has `rows:`, and so needs `benchmark:`, `x:` and `y:`";
    }
    if (script->y.scale == SCALE_TEXT) {
        figure->why_not = "only the x axis can be `text`";
    }
}
