/* The winner as a CUDA file. The function is plain C, so its headers must come along, and nvcc
 * needs to be told what is for the device. */
#include "decide.h"

#include <libgen.h>

/* With spaces for comments and for what strings hold, so that each character keeps its place. */
static char *only_code(const char *text) {
    char *const code = pool_printf("%s", text);
    for (char *at = code; *at; at++) {
        char *end = at;
        if (at[0] == '/' && (at[1] == '*' || at[1] == '/')) {
            end = at[1] == '/' ? strchrnul(at, '\n') : strstr(at + 2, "*/");
            end = !end ? strchr(at, '\0') : end + (at[1] == '*' ? 2 : 0);
            memset(at, ' ', (size_t)(end - at));
            at = end - 1;
        } else if (*at == '"' || *at == '\'') {
            for (end++; *end && *end != *at && *end != '\n';
                 end += end[0] == '\\' && end[1] ? 2 : 1) {
            }
            memset(at + 1, ' ', (size_t)(end - at - 1));
            at = end - !*end;
        }
    }
    return code;
}

static size_t word_length(const char *at) {
    size_t length = 0;
    while (isalnum((unsigned char)at[length]) || at[length] == '_') {
        length++;
    }
    return length;
}

static bool has_word(const char *code, const char *word, size_t length) {
    for (const char *at = code; *at; at += larger(word_length(at), 1)) {
        if (word_length(at) == length && !strncmp(at, word, length)) {
            return true;
        }
    }
    return false;
}

/* What follows `# name` if the line is that directive, or NULL. */
static const char *directive(const char *line, const char *name) {
    line += strspn(line, " \t");
    if (*line != '#') {
        return NULL;
    }
    line += 1 + strspn(line + 1, " \t");
    return strncmp(line, name, strlen(name))
               ? NULL
               : line + strlen(name) + strspn(line + strlen(name), " \t");
}

/* With its continuations and its end. */
static size_t line_length(const char *line) {
    const char *end = strchrnul(line, '\n');
    while (*end && end > line && end[-1 - (end[-1] == '\r' && end > line + 1)] == '\\') {
        end = strchrnul(end + 1, '\n');
    }
    return (size_t)(end - line) + (*end != '\0');
}

/* `open` lists the files that are being included, and `once` those that said #pragma once. */
static void add_file(FILE *out, const char *path, const char *root, const char *open,
                     const char **once) {
    char *const real = or_quit(realpath(path, NULL));
    const char *const name = pool_printf("<%s>", real), *const folder = pool_printf(
                                                            "%s", dirname(pool_printf("%s", path)));
    const char *text = strstr(open, name) || strstr(*once, name) ? "" : file_read(real, NULL);
    free(real);
    text += text_mark_bytes(text, strlen(text));
    for (const char *code = only_code(text), *line = code; *line; line += line_length(line)) {
        const char *const wanted = directive(line, "include"), *const pragma =
                                                                   directive(line, "pragma");
        const char *const spelt = wanted && *wanted ? text + (wanted - code) + 1 : "";
        const char *const header = pool_copy(spelt, strcspn(spelt, "\">\n"));
        const char *found = *header == '/' ? header : pool_printf("%s/%s", folder, header);
        found = wanted && *wanted == '"' && file_exists(found) ? found
                                                               : pool_printf("%s/%s", root, header);
        if (pragma && !strncmp(pragma, "once", strlen("once"))) {
            *once = joined(*once, "", name);
        } else if (*header && file_exists(found)) {
            add_file(out, found, root, joined(open, "", name), once);
            fputc('\n', out);
        } else {
            fwrite(text + (line - code), 1, line_length(line), out);
        }
    }
}

const char *with_own_headers(const char *path) {
    struct builder text;
    const char *once = "";
    add_file(builder_open(&text), path, dirname(pool_printf("%s", path)), "", &once);
    return builder_close(&text);
}

static bool starts_with_one_of(const char *code, const char *words) {
    return has_word(words, code, word_length(code));
}

/* The end of the declaration that starts here: its semicolon, or a function's last brace. */
static const char *declaration_end(const char *at) {
    const bool is_function = at[strcspn(at, "(=;{")] == '(' && !starts_with_one_of(at, "typedef");
    bool has_value = false;
    for (int depth = 0; *at; at++) {
        at += at[0] == '\n' && directive(at + 1, "") ? line_length(at + 1) - 1 : 0;
        has_value |= *at == '=' && depth == 0;
        depth += (*at == '{' || *at == '(') - (*at == '}' || *at == ')');
        if (depth == 0 && (*at == ';' || (*at == '}' && is_function && !has_value))) {
            return at + 1;
        }
    }
    return at;
}

/* Each function and variable at file scope gets __device__. */
static const char *for_device(const char *text) {
    struct builder marked;
    FILE *const out = builder_open(&marked);
    for (const char *code = only_code(text), *at = code, *end; *at; at = end) {
        const char *const head =
            pool_copy(at, isspace((unsigned char)*at) ? 0 : strcspn(at, "(=;{"));
        const char *const quote = strrchr(head, '"');
        if (*at == '#') {
            end = at + line_length(at);
        } else if (!word_length(at)) {
            end = at + 1;
        } else if (quote || starts_with_one_of(at, "namespace")) { /* or extern "C" */
            end = at + (quote ? (size_t)(quote - head) + 1 : strlen(head));
        } else if (starts_with_one_of(at, "template")) {
            end = strchrnul(at, '>');
        } else {
            const bool is_type =
                starts_with_one_of(at, "typedef using static_assert _Static_assert") ||
                (starts_with_one_of(at, "struct union enum class") &&
                 strchr("{;", at[strlen(head)]));
            fputs(is_type || strstr(head, "__device__") || strstr(head, "__constant__")
                      ? ""
                      : "__device__ ",
                  out);
            end = declaration_end(at);
        }
        fwrite(text + (at - code), 1, (size_t)(end - at), out);
    }
    return joined(builder_close(&marked), "", *text && strchr(text, '\0')[-1] == '\n' ? "" : "\n");
}

/* Its system headers, which cannot stand in a namespace, and the words of C that it needs. */
static const char *needed_before(const char *code, const char *frame, const char *standard) {
    const char *needed = "";
    for (const char *line = code; *line; line += line_length(line)) {
        const char *const name = directive(line, "include");
        const char *const header =
            name && *name == '<' ? pool_copy(name, strcspn(name, ">") + 1) : "";
        if (!strstr(frame, header) && !strstr(needed, header)) {
            needed = pool_printf("%s#if __has_include(%s)\n#include %s\n#endif\n", needed, header,
                                 header);
        }
    }
    for (const char *line = strstr(standard, "#define restrict"); line && *line;
         line += line_length(line)) {
        const char *const name = directive(line, "define");
        if (name && has_word(code, name, word_length(name))) {
            needed = joined(needed, "", pool_copy(line, line_length(line)));
        }
    }
    return needed;
}

/* C converts an integer argument of math.h, which nvcc does not do for the device. */
static const char *promotions(const char *code, const char *standard) {
    const char *needed = "";
    for (const char *at = strstr(standard, "LOOKUP_OF_ONE(sin)"); at;
         at = strstr(at + 1, "LOOKUP_OF_")) {
        const char *const start = strchr(at, '(') + 1, *const name =
                                                           pool_copy(start, word_length(start));
        if (strstr(code, joined(name, "", "(")) && has_word(code, name, strlen(name))) {
            needed = pool_printf("%stemplate <class... X> __device__ auto %s(X... x) { return "
                                 "::%s((decltype((real(x) + ...)))x...); }\n",
                                 needed, name, name);
        }
    }
    needed =
        joined(needed, "",
               has_word(code, "ldexp", 5) ? "template <class X> __device__ auto ldexp(X x, int n) "
                                            "{ return ::ldexp((decltype(real(x)))x, n); }\n"
                                          : "");
    needed = joined(
        needed, "",
        has_word(code, "abs", 3)
            ? "using ::abs;\n__device__ inline int abs(unsigned x) { return ::abs((int)x); }\n"
            : "");
    return *needed ? joined("/* As in C, these take integers too. */\nfloat real(float);\ntemplate "
                            "<class X> double real(X);\n",
                            "", needed)
                   : "";
}

/* Its macros that would change what follows. */
static const char *needed_after(const char *code, const char *ours) {
    const char *needed = "";
    for (const char *line = code; *line; line += line_length(line)) {
        const char *const name = directive(line, "define");
        if (name && has_word(ours, name, word_length(name)) &&
            !starts_with_one_of(name, "compute")) {
            needed = pool_printf("%s#undef %.*s\n", needed, (int)word_length(name), name);
        }
    }
    return needed;
}

/* The very code that was measured: a paragraph of places.cuh. */
static const char *place_of(uint32_t variant, const char *arguments) {
    if (variant == COMPUTE) {
        return pool_printf(
            "/* Computing has won, so only the check needs the table. */\n"
            "struct in_compute {\n    static constexpr uint32_t WIDTH = 1;\n    const table_view "
            "unused;\n\n"
            "    __device__ void look_up(const uint32_t *indices, piece *found) const {\n"
            "        const uint32_t index = indices[0];\n        const entry value = "
            "yours::compute(%s);\n"
            "        memcpy(found, &value, sizeof value);\n    }\n};",
            arguments);
    }
    const char *const places = file_read(shared_path("lookup/places.cuh"), NULL);
    const char *start =
        or_quit(strstr(places, pool_printf("\nstruct in_%s {", variants[variant].name)));
    const char *const end = strstr(start, "\n};") + strlen("\n};");
    while (strncmp(start, "\n/*", strlen("\n/*"))) {
        start--;
    }
    return pool_copy(start + 1, (size_t)(end - start - 1));
}

static const char *const set_ups[VARIANTS] = {
    [CONSTANT] = "    require(cudaMemcpyToSymbol(constant_table, d_table, table_bytes, 0, "
                 "cudaMemcpyDefault));\n",
    [TEXTURE] =
        "    cudaResourceDesc resource = {cudaResourceTypeLinear};\n"
        "    resource.res.linear = {d_table, cudaCreateChannelDesc<piece>(), table_bytes};\n"
        "    const cudaTextureDesc plain = {};\n"
        "    require(cudaCreateTextureObject(&view.texture, &resource, &plain, nullptr));\n",
};
static const char fill_inputs[] =
    "    uint32_t *d_inputs, *words = (uint32_t *)malloc(INPUT_BYTES);\n"
    "    for (size_t at = 0; at < INPUT_BYTES / 4; at++) {\n        words[at] = "
    "(uint32_t)mrand48();\n    }\n"
    "    require(cudaMalloc(&d_inputs, INPUT_BYTES));\n"
    "    require(cudaMemcpy(d_inputs, words, INPUT_BYTES, cudaMemcpyHostToDevice));\n"
    "    require(cudaMemcpyToSymbol(inputs, &d_inputs, sizeof d_inputs));\n";

/* `slots` has names and texts by turns. */
static const char *slot_text(const char *slot, const void *slots) {
    const char *const *at = slots;
    while (*at && strcmp(*at, slot)) {
        at += 2;
    }
    return *at && at[1] ? at[1] : "";
}

const char *winner_source(const struct verdict *verdict, const char *text, const struct run *run) {
    const struct contest *const asked = &verdict->asked;
    const double entry_bytes = rows_max(verdict->rows, "entry_bytes"),
                 inputs = rows_max(verdict->rows, "input_bytes");
    if (!(entry_bytes >= 1)) {
        quit(EXIT_USAGE, "%s does not tell the size of an entry", run->folder);
    }
    const uint64_t shared =
        shared_bytes_for(asked->best, (uint64_t)asked->use.entries, (uint64_t)entry_bytes);
    const char *const frame = file_read(shared_path("lookup/winner.in"), NULL), *const code =
                                                                                    only_code(text);
    const char *const standard = file_read(shared_path("lookup/standard.cuh"), NULL);
    const char *const arguments = inputs > 0 ? "index, inputs" : "index";
    const char *const place = place_of(asked->best, arguments), *const set_up =
                                                                    set_ups[asked->best];
    const char *const ours =
        pool_printf("%s %s %s %s", frame, place, fill_inputs, set_up ? set_up : "");
    char *const title = pool_printf("%s\n * Measured on %s, with %s.", winner_words(asked, run),
                                    as_text(device_title(run)), use_words(asked));
    for (char *end; (end = strstr(title, "*/"));) {
        *end = ' ';
    }
    const char *const slots[] = {
        "title",
        title,
        "before",
        needed_before(code, frame, standard),
        "promotions",
        promotions(code, standard),
        "function",
        for_device(text),
        "after",
        needed_after(code, only_code(ours)),
        "piece",
        piece_type((uint64_t)entry_bytes),
        "entries",
        pool_printf("%.0f", asked->use.entries),
        "threads",
        pool_printf("%u", block_threads_of(asked->best)),
        "shared",
        pool_printf("%.0f", (double)shared),
        "inputs",
        inputs > 0
            ? pool_printf(
                  "constexpr size_t INPUT_BYTES = %.0f;\n__constant__ const uint32_t *inputs;\n",
                  inputs)
            : "",
        "fill_inputs",
        inputs > 0 ? fill_inputs : "",
        "arguments",
        arguments,
        "place",
        place,
        "way",
        variants[asked->best].name,
        "set_up",
        set_up,
        NULL};
    return slots_filled(frame, slot_text, (const void *)slots);
}
