# The PTX of every kernel and ptxas's report on it, for test_benchmarks.sh and test_checker.sh.
# `make expect` checks all benchmarks' generated code; `make expect-latency` that of one.

EXPECT_ARCHS := 75 90
EXPECTING := $(patsubst bench/%/expect,%,$(wildcard bench/*/expect))
reports_of = $(foreach arch,$(EXPECT_ARCHS),$(patsubst %.cu,$(BUILD)/expect/sm_$(arch)/%.ptxas,$(wildcard $(1)/*.cu)))

define ptx_rule
$(BUILD)/expect/sm_$(1)/%.ptxas: %.cu $(BUILD)/obj/cuda-flags
	@echo "  ptx   $$< for sm_$(1)" && mkdir -p $$(@D)
	@$$(NVCC) $$(KERNEL_FLAGS) -arch=sm_$(1) -MMD -MP -MT $$@ -ptx $$< -o $$(@:.ptxas=.ptx)
	@$$(NVCC) -arch=sm_$(1) -Xptxas -v -cubin $$(@:.ptxas=.ptx) -o $$(@:.ptxas=.cubin) 2>$$@ || { cat $$@ >&2; false; }
endef

.PHONY: expect expect-skipped $(EXPECTING:%=expect-%)
expect: $(EXPECTING:%=expect-%)

ifeq ($(NVCC),)
SCRIPT_TESTS := $(filter-out tests/expect/%,$(SCRIPT_TESTS))
TEST_NEEDS += expect-skipped
$(EXPECTING:%=expect-%): expect-skipped
expect-skipped:
	@echo "skipped tests/expect: there is no nvcc, so the kernels' generated code is not checked"
else
$(foreach arch,$(EXPECT_ARCHS),$(eval $(call ptx_rule,$(arch))))
TEST_NEEDS += $(foreach folder,tests/expect $(EXPECTING:%=bench/%),$(call reports_of,$(folder)))
$(foreach name,$(EXPECTING),$(eval expect-$(name): $(call reports_of,bench/$(name))))
$(EXPECTING:%=expect-%): expect-%:
	@BUILD=$(BUILD) sh tests/expect/test_benchmarks.sh $*
-include $(wildcard $(BUILD)/expect/*/*/*/*.d)
endif
