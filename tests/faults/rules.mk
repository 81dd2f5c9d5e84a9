# The harness's GPU module is built here against stand-ins, with no CUDA library. That takes only the
# toolkit's header, so it works with NVCC= too, and under the sanitizers. FAULTS_NVCC names a toolkit.

FAULTS_NVCC ?= $(or $(NVCC),$(shell command -v nvcc),/usr/local/cuda/bin/nvcc)
FAULTS_HEADER := $(or $(CUDA_HEADER),$(call first_in,$(call toolkit_folders,$(FAULTS_NVCC)),cuda_runtime_api.h))

ifeq ($(FAULTS_HEADER),)
UNIT_TESTS := $(filter-out $(BUILD)/tests/faults/%,$(UNIT_TESTS))
SCRIPT_TESTS := $(filter-out tests/faults/%,$(SCRIPT_TESTS))
TEST_NEEDS += faults-skipped
.PHONY: faults-skipped
faults-skipped:
	@echo "skipped tests/faults: there is no CUDA header, so failing CUDA calls are not tried"
else
$(BUILD)/obj/faults/%.c.o: %.c $(BUILD)/obj/host-flags
	@echo "  cc    $< with stand-ins" && mkdir -p $(@D)
	@$(CC) $(HOST_FLAGS) $(CPPFLAGS) $(CFLAGS) -UWITHOUT_CUDA -idirafter $(dir $(FAULTS_HEADER)) \
	    -Itests -MMD -MP -c $< -o $@

# The harness less its kernels. What depends on CUDA is compiled anew, and the rest is shared.
NEEDS_CUDA := src/harness/measure/device.c $(CALLS_CUDA)
STAND_IN_SOURCES := $(filter-out tests/faults/test_% tests/faults/toy.c,$(wildcard tests/faults/*.c))
STAND_INS := $(patsubst %,$(BUILD)/obj/faults/%.o,$(NEEDS_CUDA) $(STAND_IN_SOURCES)) \
    $(call objects_of,$(filter-out $(NEEDS_CUDA),$(filter %.c,$(call sources_in,harness)))) $(BUILD)/obj/build.o

# Each function that the given folders' kernels.cu define becomes a launch that runs nothing or, if
# it returns something, a kernel's address.
idle_kernels = $$(cat $(wildcard $(1:%=bench/%/*.h) $(1:%=src/%/*.h)) | sed -n \
    -e 's/^GPU_FUNCTION void \([a-z0-9_]*\)(.*/-Wl,--defsym=\1=stand_in_launch/p' \
    -e 's/^GPU_FUNCTION [^(]*[ *]\([a-z0-9_]*\)(.*/-Wl,--defsym=\1=stand_in_kernel/p')

link_with_stand_ins = mkdir -p $(@D) && $(CC) $(CFLAGS) $(LDFLAGS) $^ $(call idle_kernels,harness/gpu $(1)) \
    $(foreach name,dlopen dlsym pthread_create fopen close,-Wl,--wrap=$(name)) \
    -rdynamic -Wl,--as-needed -lcmocka $(HOST_LIBS) -o $@

$(filter $(BUILD)/tests/faults/%,$(UNIT_TESTS)): $(BUILD)/%: $(BUILD)/obj/%.c.o $(STAND_INS) \
        $(call objects_of,tests/faults/toy.c tests/harness/program.c src/driver/device/meta.c)
	@$(call link_with_stand_ins)

define idle_program_rule
$(BUILD)/tests/faults/idle/memfathom-$(1): $(call objects_of,$(filter %.c,$(call sources_in,$(1)))) \
        $(BUILD)/obj/plan-$(1).o $(STAND_INS)
	@$$(call link_with_stand_ins,$(1))
endef
$(foreach name,$(BENCHMARKS),$(eval $(call idle_program_rule,$(name))))
TEST_NEEDS += $(if $(filter tests tests/ tests/faults%,$(or $(TESTS),tests)), \
                   $(BENCHMARKS:%=$(BUILD)/tests/faults/idle/memfathom-%))
endif
