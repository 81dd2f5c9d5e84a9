/* The winner as a CUDA file. The function is plain C, so its headers must come along, and nvcc
 * needs to be told what is for the device. */
#include "../c_text.h"
#include "decide.h"

static size_t word_length(const char *at) {
    return strspn(at, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_");
}

/* Whether the code has the word that `word` starts with. */
static bool has_word(const char *code, const char *word) {
    const size_t length = word_length(word);
    for (const char *at = code; *at; at += larger(word_length(at), 1)) {
        if (word_length(at) == length && !strncmp(at, word, length)) {
            return true;
        }
    }
    return false;
}

/* The end of the declaration that starts here: its semicolon, or a function's last brace. */
static const char *declaration_end(const char *at) {
    const bool is_function = at[strcspn(at, "(=;{")] == '(' && !has_word("typedef", at);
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
        } else if (quote || has_word("namespace", at)) { /* or extern "C" */
            end = at + (quote ? (size_t)(quote - head) + 1 : strlen(head));
        } else if (has_word("template", at)) {
            end = strchrnul(at, '>');
        } else {
            const bool is_type =
                has_word("typedef using static_assert _Static_assert", at) ||
                (has_word("struct union enum class", at) && strchr("{;", at[strlen(head)]));
            const bool is_marked = strstr(head, "__device__") || strstr(head, "__constant__");
            fputs(is_type || is_marked ? "" : "__device__ ", out);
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
        if (name && has_word(code, name)) {
            needed = joined(needed, "", pool_copy(line, line_length(line)));
        }
    }
    return needed;
}

/* C converts an integer argument of math.h, which nvcc does not do for the device. */
static const char *promotions(const char *code, const char *standard) {
    static const char start[] = "/* As in C, these take integers too. */\n"
                                "float real(float);\ntemplate <class X> double real(X);\n";
    static const char of_any[] = "template <class... X> __device__ auto NAME(X... x) "
                                 "{ return ::NAME((decltype((real(x) + ...)))x...); }\n";
    static const char of_ldexp[] = "template <class X> __device__ auto ldexp(X x, int n) "
                                   "{ return ::ldexp((decltype(real(x)))x, n); }\n";
    static const char of_abs[] =
        "using ::abs;\n__device__ inline int abs(unsigned x) { return ::abs((int)x); }\n";
    const char *needed = "";
    for (const char *at = strstr(standard, "_REAL(sin)"); at; at = strstr(at + 1, "_REAL(")) {
        const char *const name = pool_copy(strchr(at, '(') + 1, word_length(strchr(at, '(') + 1));
        if (strstr(code, joined(name, "", "(")) && has_word(code, name)) {
            needed = joined(needed, "", replaced(of_any, "NAME", name));
        }
    }
    needed = joined(needed, "", has_word(code, "ldexp") ? of_ldexp : "");
    needed = joined(needed, "", has_word(code, "abs") ? of_abs : "");
    return *needed ? joined(start, "", needed) : "";
}

/* Its macros that would change what follows. */
static const char *needed_after(const char *code, const char *ours) {
    const char *needed = "";
    for (const char *line = code; *line; line += line_length(line)) {
        const char *const name = directive(line, "define");
        if (name && has_word(ours, name) && !has_word("compute", name)) {
            needed = pool_printf("%s#undef %.*s\n", needed, (int)word_length(name), name);
        }
    }
    return needed;
}

/* The very code that was measured: a paragraph of places.cuh. */
static const char *place_of(uint32_t variant) {
    const char *const places = file_read(shared_path("lookup/places.cuh"), NULL);
    const char *start =
        or_quit(strstr(places, pool_printf("\nstruct in_%s {", variants[variant].name)));
    const char *const end = strstr(start, "\n};") + strlen("\n};");
    while (strncmp(start, "\n/*", strlen("\n/*"))) {
        start--;
    }
    return pool_copy(start + 1, (size_t)(end - start - 1));
}

static const char computing[] =
    "/* Computing has won, so only the check needs the table. */\n"
    "struct in_compute {\n"
    "    static constexpr uint32_t WIDTH = 1;\n"
    "    const table_view unused;\n\n"
    "    __device__ void look_up(const uint32_t *indices, piece *found) const {\n"
    "        const uint32_t index = indices[0];\n"
    "        const entry value = yours::compute({{arguments}});\n"
    "        memcpy(found, &value, sizeof value);\n    }\n};";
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
    "    for (size_t at = 0; at < INPUT_BYTES / 4; at++) {\n"
    "        words[at] = (uint32_t)mrand48();\n    }\n"
    "    require(cudaMalloc(&d_inputs, INPUT_BYTES));\n"
    "    require(cudaMemcpy(d_inputs, words, INPUT_BYTES, cudaMemcpyHostToDevice));\n"
    "    require(cudaMemcpyToSymbol(inputs, &d_inputs, sizeof d_inputs));\n";

const char *winner_source(const struct verdict *verdict, const char *text, const struct run *run) {
    const struct contest *const asked = &verdict->asked;
    const uint32_t best = asked->best;
    const uint64_t entries = (uint64_t)asked->use.entries;
    const uint64_t entry_bytes = (uint64_t)fmax(rows_max(verdict->rows, "entry_bytes"), 0);
    const double input_bytes = rows_max(verdict->rows, "input_bytes");
    REFUSE_IF(entry_bytes == 0, "%s does not tell the size of an entry", run->folder);
    const char *const frame = file_read(shared_path("lookup/winner.in"), NULL);
    const char *const standard = file_read(shared_path("lookup/standard.cuh"), NULL);
    const char *const code = only_code(text);
    const char *const arguments = input_bytes > 0 ? "index, inputs" : "index";
    const char *const inputs =
        pool_printf("constexpr size_t INPUT_BYTES = %.0f;\n__constant__ const uint32_t *inputs;\n",
                    input_bytes);
    const char *const place = best == COMPUTE ? computing : place_of(best);
    const char *const ours =
        all_joined((const char *[]){frame, place, fill_inputs, set_ups[best], NULL}, " ");
    const char *const title =
        pool_printf("%s\n * Measured on %s, with %s.", winner_words(asked, run),
                    as_text(device_title(run)), use_words(asked));
    /* clang-format off */
    const char *const slots[] = {
        "before", needed_before(code, frame, standard),
        "promotions", promotions(code, standard),
        "after", needed_after(code, only_code(ours)),
        "piece", piece_type(entry_bytes),
        "entries", pool_printf("%" PRIu64, entries),
        "threads", pool_printf("%u", block_threads_of(best)),
        "shared", pool_printf("%" PRIu64, shared_bytes_for(best, entries, entry_bytes)),
        "inputs", input_bytes > 0 ? inputs : "",
        "fill_inputs", input_bytes > 0 ? fill_inputs : "",
        "place", replaced(place, "{{arguments}}", arguments),
        "arguments", arguments,
        "way", variants[best].name,
        "set_up", set_ups[best] ? set_ups[best] : "",
        "title", replaced(title, "*/", "* /"),
        "function", for_device(text),
        NULL,
    };
    /* clang-format on */
    return slots_filled(frame, listed_slot, slots);
}
