# How each bench/<name>/ becomes $(BUILD)/bin/memfathom-<name>. A folder with a main.c is a program,
# and one that also has a plan is a benchmark. Of a benchmark's folder, section.c and analysis/ go
# into the report alone, schema.h into both, and share/ is installed as it is.

PROGRAM_FOLDERS := $(patsubst bench/%/main.c,%,$(wildcard bench/*/main.c)) \
                   $(patsubst src/%/main.c,%,$(wildcard src/*/main.c src/driver/*/main.c))
BENCHMARKS := $(patsubst bench/%/plan,%,$(wildcard bench/*/plan))
VERSION := $(shell cat VERSION)
# --git-dir keeps git from answering for a repository that merely lies around this folder.
COMMIT := $(shell cat COMMIT 2>/dev/null || git --git-dir=.git describe --always --dirty 2>/dev/null || echo unknown)

CFLAGS ?= -O3 -g
WARNINGS := -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes \
            -Wno-missing-field-initializers $(if $(WERROR),-Werror)
# Without contraction the CPU rounds each operation, as a bit-exact check needs.
HOST_FLAGS = -std=c11 -D_GNU_SOURCE -Iinclude -Isrc -Ibench -pthread -ffp-contract=off $(WARNINGS) $(CUDA_FLAGS)
HOST_LIBS = -lhwloc -lm -ldl -pthread

include cuda.mk

objects_of = $(patsubst %,$(BUILD)/obj/%.o,$(filter-out $(LEFT_OUT),$(1)))
FOR_REPORT := $(wildcard bench/*/section.c bench/*/analysis/*.c)
sources_in = $(filter-out $(FOR_REPORT) bench/$(1)/share/%, \
                          $(wildcard $(foreach top,bench src,$(addprefix $(top)/$(1)/,*.c */*.c *.cu */*.cu))))
HARNESS := $(BUILD)/obj/harness.a
# The report links no more of the harness than this, and so needs neither hwloc nor CUDA.
BASE := $(call objects_of,$(call sources_in,harness/base)) $(BUILD)/obj/build.o
SCHEMAS := $(patsubst bench/%/schema.h,$(BUILD)/obj/schema-%.o,$(wildcard bench/*/schema.h))

# Writes a file only when its text changes, so that what depends on it is rebuilt just then.
update_file = mkdir -p $(@D) && printf '%s\n' $(1) | cmp -s - $@ || printf '%s\n' $(1) >$@

.PHONY: programs always
programs: $(addprefix $(BUILD)/bin/memfathom-,$(notdir $(PROGRAM_FOLDERS)))

$(BUILD)/obj/host-flags: always
	@$(call update_file,'$(CC) $(HOST_FLAGS) $(CPPFLAGS) $(CFLAGS) $(LDFLAGS)')

$(BUILD)/obj/cuda-flags: always
	@$(call update_file,'$(NVCC) $(KERNEL_FLAGS) $(GENCODE)')

$(BUILD)/obj/%.c.o: %.c $(BUILD)/obj/host-flags
	@echo "  cc    $<" && mkdir -p $(@D)
	@$(CC) $(HOST_FLAGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c $< -o $@

# A sentence whose format does not fit its values must not build.
$(call objects_of,$(FOR_REPORT)): private HOST_FLAGS += -Werror=format

# Of nvcc's intermediate files, `make expect` reads the PTX.
$(BUILD)/obj/%.cu.o: %.cu $(BUILD)/obj/cuda-flags
	@echo "  nvcc  $<" && mkdir -p $(@:.o=.kept)
	@$(NVCC) $(KERNEL_FLAGS) $(GENCODE) $(if $(KEEPS_PTX),-keep -keep-dir $(@:.o=.kept)) -MMD -MP -c $< -o $@
	@find $(@:.o=.kept) -type f ! -name '*.ptx' -delete

$(BUILD)/obj/build.c: always
	@$(call update_file,'const char build_version[] = "$(VERSION)";' \
	    'const char build_commit[] = "$(COMMIT)";' \
	    'const char *const build_benchmarks[] = {$(BENCHMARKS:%="%"$(comma)) 0};')

# A benchmark carries its own plan, so the program alone can be copied to another machine.
$(BUILD)/obj/plan-%.c: bench/%/plan
	@mkdir -p $(@D)
	@{ echo 'const char built_in_plan[] = ""'; sed 's/[\\"?]/\\&/g; s/\r$$//; s/.*/"&\\n"/' $<; echo ';'; } >$@

$(SCHEMAS:.o=.c): $(BUILD)/obj/schema-%.c: always
	@$(call update_file,'#include "$*/schema.h"' \
	    '__attribute__((constructor)) static void enrol(void) { schema_register(&schema); }')

$(BUILD)/obj/%.o: $(BUILD)/obj/%.c $(BUILD)/obj/host-flags
	@$(CC) $(HOST_FLAGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c $< -o $@

$(HARNESS): $(call objects_of,$(call sources_in,harness)) $(BUILD)/obj/build.o
	@rm -f $@ && $(AR) rcs $@ $^

# A benchmark that is deleted must leave the report too.
REPORT_OBJECTS := $(call objects_of,$(call sources_in,report) $(FOR_REPORT)) $(SCHEMAS)
$(BUILD)/obj/report-objects: always
	@$(call update_file,$(REPORT_OBJECTS))

$(BUILD)/bin/memfathom-report: $(REPORT_OBJECTS) $(BASE) $(BUILD)/obj/report-objects
	@echo "  link  $@" && mkdir -p $(@D)
	@$(CC) $(CFLAGS) $(LDFLAGS) $(filter %.o,$^) -lm -o $@

program_objects = $(call objects_of,$(call sources_in,$(1))) $(if $(filter $(1),$(BENCHMARKS)),$(BUILD)/obj/plan-$(1).o)
define program_rule
$(BUILD)/bin/memfathom-$(notdir $(1)): $(call program_objects,$(1)) $(HARNESS)
	@echo "  link  $$@" && mkdir -p $$(@D)
	@$$(CC) $$(CFLAGS) $$(LDFLAGS) $$(filter %.o,$$^) $$(filter %.a,$$^) -Wl,--as-needed $$(CUDA_LIBS) $$(HOST_LIBS) -o $$@
endef
$(foreach folder,$(filter-out report,$(PROGRAM_FOLDERS)),$(eval $(call program_rule,$(folder))))

# It reads meta.csv as the report does.
$(BUILD)/bin/memfathom-supervise: $(call objects_of,$(addprefix src/report/common/,files.c words.c) $(call sources_in,report/tables))

# What only one benchmark needs.
-include $(wildcard bench/*/rules.mk)

.SECONDARY:
.DELETE_ON_ERROR:
-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)
