/* Lets a test go on after code that ends the program. */
#pragma once

typedef void attempt(const void *context);

/* The status with which it ended the program; -1 if it returned. */
int exit_status_of(attempt *work, const void *context);
/* The message with which it refused bad usage, less the program's name; NULL if it returned. */
const char *refusal_by(attempt *work, const void *context);
