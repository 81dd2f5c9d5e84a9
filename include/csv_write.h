/* Cells of an RFC 4180 file. The caller writes the commas and the line ends. */
#pragma once

#include <stdio.h>

/* Quoted where needed. Text that a spreadsheet would run as a formula (it starts with = + - @, a
 * tab or a return) gets an apostrophe in front, as does text that starts with an apostrophe. */
void csv_write_text(FILE *out, const char *text);
/* Six significant digits, or all of a whole number's, and never an exponent. What is not finite
 * leaves the cell empty. */
void csv_write_number(FILE *out, double number);
