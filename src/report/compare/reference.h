/* The recorded runs of sound cards, and how far behind them another sound card may be. */
#pragma once

#include "level.h"

struct references {
    const struct run **runs;
    size_t count;
};

/* The run in `folder`, or those in its subfolders, that are of this kind of device. NULL is the
 * folder that ships. A run that was disturbed or cut short is no reference. */
struct references references_in(const char *folder, const char *kind);
/* None if meta.csv and the rows name different devices. */
struct references references_for(const struct run *run, const char *folder);

/* What tells one kind of device from another. */
const char *device_kind(const struct run *run);

/* Sound cards of one model differ by up to a tenth, with their memory and the SMs that were left
 * enabled. What passes through the host varies far more, even on one machine. */
enum { CARD_MARGIN_PCT = 15, HOST_MARGIN_PCT = 40 };
double margin_pct_in(enum memory_level level);

/* The least speed that is sound, given those of the fastest and the slowest reference: the margin
 * below the fastest, yet somewhat below the slowest, which is sound too. A reference that is two
 * margins behind is not believed. */
double least_sound_speed(double fastest, double slowest, double margin_pct);
