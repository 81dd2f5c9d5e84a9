# How each bench/<name>/ becomes $(BUILD)/bin/memfathom-<name>. A folder with a main.c is a program,
# and one that also has a plan is a benchmark.

PROGRAMS := $(patsubst bench/%/main.c,%,$(wildcard bench/*/main.c))
BENCHMARKS := $(patsubst bench/%/plan,%,$(wildcard bench/*/plan))
VERSION := $(shell cat VERSION)
COMMIT ?= $(shell cat COMMIT 2>/dev/null || git describe --always --dirty 2>/dev/null || echo unknown)

CFLAGS ?= -O3 -g
WARNINGS := -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes \
            -Wno-missing-field-initializers $(if $(WERROR),-Werror)
# Without contraction the CPU rounds each operation, as a bit-exact check needs.
HOST_FLAGS = -std=c11 -D_GNU_SOURCE -Iinclude -pthread -ffp-contract=off $(WARNINGS) $(CUDA_FLAGS)
HOST_LIBS = -lhwloc -lm -ldl -pthread $(ICONV)
# In conda, hwloc brings GNU libiconv, whose header hides the C library's.
ICONV = $(shell $(CC) $(HOST_FLAGS) $(CPPFLAGS) $(CFLAGS) -include iconv.h -E -dM -x c /dev/null | \
                grep -q _LIBICONV_VERSION && echo -liconv)

include cuda.mk

objects_of = $(patsubst %,$(BUILD)/obj/%.o,$(filter-out $(LEFT_OUT),$(1)))
sources_in = $(wildcard bench/$(1)/*.c bench/$(1)/*/*.c bench/$(1)/*.cu)
HARNESS := $(BUILD)/obj/harness.a

# Writes a file only when its text changes, so that what depends on it is rebuilt just then.
update_file = mkdir -p $(@D) && printf '%s\n' $(1) | cmp -s - $@ || printf '%s\n' $(1) >$@

.PHONY: programs always
programs: $(PROGRAMS:%=$(BUILD)/bin/memfathom-%)

$(BUILD)/obj/host-flags: always
	@$(call update_file,'$(CC) $(HOST_FLAGS) $(CPPFLAGS) $(CFLAGS) $(LDFLAGS)')

$(BUILD)/obj/cuda-flags: always
	@$(call update_file,'$(NVCC) $(KERNEL_FLAGS) $(GENCODE)')

$(BUILD)/obj/%.c.o: %.c $(BUILD)/obj/host-flags
	@echo "  cc    $<" && mkdir -p $(@D)
	@$(CC) $(HOST_FLAGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c $< -o $@

$(BUILD)/obj/%.cu.o: %.cu $(BUILD)/obj/cuda-flags
	@echo "  nvcc  $<" && mkdir -p $(@D)
	@$(NVCC) $(KERNEL_FLAGS) $(GENCODE) -MMD -MP -c $< -o $@

$(BUILD)/obj/build.c: always
	@$(call update_file,'const char build_version[] = "$(VERSION)";' \
	    'const char build_commit[] = "$(COMMIT)";' \
	    'const char *const build_benchmarks[] = {$(BENCHMARKS:%="%"$(comma)) 0};')

# A benchmark carries its own plan, so the program alone can be copied to another machine.
$(BUILD)/obj/plan-%.c: bench/%/plan
	@mkdir -p $(@D)
	@{ echo 'const char built_in_plan[] = ""'; sed 's/[\\"?]/\\&/g; s/\r$$//; s/.*/"&\\n"/' $<; echo ';'; } >$@

$(BUILD)/obj/%.o: $(BUILD)/obj/%.c
	@$(CC) $(CFLAGS) -c $< -o $@

$(HARNESS): $(call objects_of,$(call sources_in,common)) $(BUILD)/obj/build.o
	@rm -f $@ && $(AR) rcs $@ $^

define program_rule
$(BUILD)/bin/memfathom-$(1): $(call objects_of,$(call sources_in,$(1))) \
        $(if $(filter $(1),$(BENCHMARKS)),$(BUILD)/obj/plan-$(1).o) $(HARNESS)
	@echo "  link  $$@" && mkdir -p $$(@D)
	@$$(CC) $$(CFLAGS) $$(LDFLAGS) $$^ -Wl,--as-needed $$(CUDA_LIBS) $$(HOST_LIBS) -o $$@
endef
$(foreach program,$(PROGRAMS),$(eval $(call program_rule,$(program))))

.SECONDARY:
.DELETE_ON_ERROR:
-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)
