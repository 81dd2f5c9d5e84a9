/* Wording lives in templates/, and C supplies only facts. A file is cut into parts by lines
 * `@@ name`. In a part:
 *
 *     {{name}}                a text, or a number to three significant digits (whole from 100 up)
 *     {{name|size}}           32 KiB;  |0 |1 |2: that many decimals
 *     {{#name}}..{{/name}}    if it is set; once for each item if it is a list
 *     {{^name}}..{{/name}}    if it is not. An item also has `first` and `last`
 *     {{>part}}               another part of this file; {{>file:part}} of another file
 *     {{&name}}               a text that is markup already
 *     {{! comment }}
 *
 * A line that holds only a # ^ / > or ! tag leaves no line behind. An item sees the facts of what
 * holds it. NAN, infinity, NULL, "" and false all leave a name unset, and printing such a name
 * gives "n/a": so guard each sentence by the fact that it needs. */
#pragma once

#include "portable.h"

#include <stddef.h>

struct facts;

/* `outer`, which may be NULL, answers for the names that these facts lack. */
struct facts *facts_new(const struct facts *outer);
/* Names and texts are copied. Setting a name again replaces it. */
void facts_number(struct facts *facts, const char *name, double number);
void facts_text(struct facts *facts, const char *name, const char *text);
/* A number that prints as `text` unless it is given a format. */
void facts_spelled(struct facts *facts, const char *name, const char *text, double number);
void facts_flag(struct facts *facts, const char *name, bool flag);
/* Adds an item to the list `name`, and returns the item's facts. */
struct facts *facts_item(struct facts *facts, const char *name);
/* NAN unless it is a number. */
double facts_get_number(const struct facts *facts, const char *name);

enum markup { AS_TEXT, AS_HTML };

/* A part of share/memfathom/templates/`file`, filled in; "" if the file has no such part. Values
 * are escaped for `markup`, and there is no line end after the last line. */
const char *template_render(const char *file, const char *part, const struct facts *facts,
                            enum markup markup);
/* The same for a template that is already in memory. */
const char *template_fill(const char *text, const struct facts *facts, enum markup markup);

/* What {{name}} prints for a number. */
const char *number_text(double number);
