#pragma once

#include "chain.h"

/* Builds the chain in the CPU's memory and runs the row's repeats on one bound thread. */
void chase_on_host(const struct chain *chain);
