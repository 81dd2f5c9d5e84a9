/* libFuzzer's entry to the CSV reader and writer; rules.mk builds and runs it. */
#include "report/csv_properties.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t bytes);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t bytes) {
    check_csv_properties((const char *)data, bytes);
    return 0;
}
