#include "page.h"

enum { MOST_LINES = 40 };

static const char *rendered(const struct summary *summary, const struct facts *page) {
    struct facts *const facts = facts_new(page);
    for (size_t at = 0; at < summary->count; at++) {
        struct facts *const item = facts_item(facts, "summaries");
        facts_text(item, "name", summary->entries[at].name);
        facts_text(item, "summary", summary->entries[at].text);
    }
    return template_render("summary.txt", "summary", facts, AS_TEXT);
}

static size_t lines_in(const char *text) {
    size_t lines = 0;
    for (const char *at = terminal_wrapped(text, WIDEST_TERMINAL); (at = strchr(at, '\n')); at++) {
        lines++;
    }
    return lines;
}

/* To its first sentence or, failing that, to one line. */
static const char *shortened(const struct summary_entry *entry, bool cuts_sentences) {
    enum { ROOM = WIDEST_TERMINAL - LABEL_COLUMNS };
    if (!cuts_sentences || strlen(entry->text) <= ROOM) {
        return cuts_sentences ? entry->text : entry->first_sentence;
    }
    const char *const gap = memrchr(entry->text, ' ', ROOM - strlen(" ..."));
    return pool_printf("%.*s ...", gap ? (int)(gap - entry->text) : 0, entry->text);
}

static bool shorten_one(struct summary *summary, bool cuts_sentences) {
    struct summary_entry *longest = NULL;
    for (size_t at = 0; at < summary->count; at++) {
        struct summary_entry *const entry = &summary->entries[at];
        if (strlen(shortened(entry, cuts_sentences)) < strlen(entry->text) &&
            (!longest || strlen(entry->text) > strlen(longest->text))) {
            longest = entry;
        }
    }
    if (longest) {
        longest->text = shortened(longest, cuts_sentences);
    }
    return longest;
}

const char *summary_text(struct summary *summary, const struct facts *page) {
    while (lines_in(rendered(summary, page)) > MOST_LINES &&
           (shorten_one(summary, false) || shorten_one(summary, true))) {
    }
    return rendered(summary, page);
}
