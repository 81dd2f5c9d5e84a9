LOOKUP_EMIT := $(BUILD)/tests/lookup/emit
$(LOOKUP_EMIT): $(call objects_of,tests/lookup/tools/emit.c $(filter-out %/main.c,$(call sources_in,lookup))) $(HARNESS)
	@mkdir -p $(@D)
	@$(CC) $(CFLAGS) $(LDFLAGS) $^ -Wl,--as-needed $(CUDA_LIBS) $(HOST_LIBS) -o $@

ifeq ($(NVCC),)
SCRIPT_TESTS := $(filter-out tests/lookup/test_gpu_code.sh,$(SCRIPT_TESTS))
else
# What `expect` reads is NVRTC's own PTX. Each kernel takes the name of its file, as crc32_shared.
$(BUILD)/expect/sm_%/bench/lookup/emitted: $(LOOKUP_EMIT)
	@echo "  ptx   lookup's functions for sm_$*" && rm -rf $(@D) && mkdir -p $(@D)
	@$< $* $(@D) $(basename $(notdir $(wildcard bench/lookup/share/*.c)))
	@cd $(@D) && for ptx in *.ptx; do name=$${ptx%.ptx}; \
	    sed -i "s/lookup_warps/$$name/g; s/lookup_fill/fill_$${name%_*}/g" $$ptx && \
	    $(abspath $(shell command -v $(NVCC))) -arch=sm_$* -Xptxas -v -cubin $$ptx 2>$$name.ptxas || exit; done
	@touch $@

LOOKUP_EMITTED := $(EXPECT_ARCHS:%=$(BUILD)/expect/sm_%/bench/lookup/emitted)
expect-lookup: $(LOOKUP_EMITTED)
$(BUILD)/tests/gallery/memfathom-lookup: | $(BUILD)/expect/sm_90/bench/lookup/emitted
TEST_NEEDS += $(if $(filter tests tests/ tests/lookup tests/lookup/ tests/lookup/test_gpu%,$(or $(TESTS),tests)),$(LOOKUP_EMITTED))
endif
