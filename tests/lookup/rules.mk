LOOKUP_EMIT := $(BUILD)/tests/lookup/emit
$(LOOKUP_EMIT): $(call objects_of,tests/lookup/tools/emit.c $(filter-out %/main.c,$(call sources_in,lookup))) $(HARNESS)
	@mkdir -p $(@D)
	@$(CC) $(CFLAGS) $(LDFLAGS) $^ -Wl,--as-needed $(CUDA_LIBS) $(HOST_LIBS) -o $@

ifeq ($(NVCC),)
SCRIPT_TESTS := $(filter-out tests/lookup/test_gpu_code.sh,$(SCRIPT_TESTS))
else
# What `expect` reads is NVRTC's own PTX. Each kernel takes the name of its file, as gelu_shared.
LOOKUP_KERNELS := $(addprefix nf4:,none compute shuffle constant paired permute) crc32:replicated gelu:compute \
                  gelu:shared rope:global dropout:texture philox:replicated twiddle:compute chain:compute
$(BUILD)/expect/sm_%/bench/lookup/emitted: $(LOOKUP_EMIT)
	@echo "  ptx   lookup's functions for sm_$*" && rm -rf $(@D) && mkdir -p $(@D)
	@$< $* $(@D) $(LOOKUP_KERNELS)
	@cd $(@D) && for ptx in *.ptx; do name=$${ptx%.ptx}; sed -i "s/__lookup_warps/$$name/g" $$ptx && \
	    $(abspath $(shell command -v $(NVCC))) -arch=sm_$* -Xptxas -v -cubin $$ptx 2>$$name.ptxas || exit; done
	@touch $@

LOOKUP_EMITTED := $(EXPECT_ARCHS:%=$(BUILD)/expect/sm_%/bench/lookup/emitted)
expect-lookup: $(LOOKUP_EMITTED)
$(BUILD)/tests/gallery/memfathom-lookup: | $(BUILD)/expect/sm_90/bench/lookup/emitted

# The real kernels, which `make audit` builds for the card at hand. The tests only compile them.
REAL_KERNELS := $(basename $(wildcard tests/lookup/real/*.cu))
.PHONY: real-kernels
real-kernels: $(REAL_KERNELS:%=$(BUILD)/%)
$(REAL_KERNELS:%=$(BUILD)/%): $(BUILD)/%: %.cu tests/lookup/real/real.cuh
	@echo "  nvcc  $<" && mkdir -p $(@D) && $(NVCC) -std=c++17 -O2 -arch=native $< -o $@
$(BUILD)/obj/tests/lookup/real/%.ptx: tests/lookup/real/%.cu tests/lookup/real/real.cuh
	@echo "  ptx   $<" && mkdir -p $(@D) && $(NVCC) -std=c++17 -arch=sm_75 -ptx $< -o $@
$(call tests_need,lookup,$(LOOKUP_EMITTED) $(REAL_KERNELS:%=$(BUILD)/obj/%.ptx))
endif
