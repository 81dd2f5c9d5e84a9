# The PTX of every kernel and ptxas's report on it, for test_benchmarks.sh and test_checker.sh.
# `make expect` checks all benchmarks' generated code; `make expect-latency` that of one.

EXPECT_ARCHS := 75 90
EXPECTING := $(patsubst bench/%/expect,%,$(wildcard bench/*/expect))
reports_of = $(foreach arch,$(EXPECT_ARCHS),$(patsubst %.cu,$(BUILD)/expect/sm_$(arch)/%.ptxas,$(wildcard $(1)/*.cu)))
# A build that has both architectures has made their PTX already.
KEEPS_PTX := $(if $(filter-out $(ARCHS),$(EXPECT_ARCHS)),,yes)

define ptx_rule
$(BUILD)/expect/sm_$(1)/%.ptxas: %.cu $(if $(KEEPS_PTX),$(BUILD)/obj/%.cu.o,$(BUILD)/obj/cuda-flags)
	@echo "  ptx   $$< for sm_$(1)" && mkdir -p $$(@D)
	@$(if $(KEEPS_PTX),cp $(BUILD)/obj/$$*.cu.kept/*.compute_$(1).ptx, \
	    $$(NVCC) $$(KERNEL_FLAGS) -arch=sm_$(1) -MMD -MP -MT $$@ -ptx $$< -o) $$(@:.ptxas=.ptx)
	@$$(NVCC) -arch=sm_$(1) -Xptxas -v -cubin $$(@:.ptxas=.ptx) -o $$(@:.ptxas=.cubin) 2>$$@ || { cat $$@ >&2; false; }
endef

.PHONY: expect $(EXPECTING:%=expect-%)
expect: $(EXPECTING:%=expect-%)

ifeq ($(NVCC),)
$(call skip_tests,expect,so the kernels' generated code is not checked)
$(EXPECTING:%=expect-%):
	@echo "skipped $@: there is no nvcc"
else
$(foreach arch,$(EXPECT_ARCHS),$(eval $(call ptx_rule,$(arch))))
$(call tests_need,expect,$(foreach folder,tests/expect $(EXPECTING:%=bench/%),$(call reports_of,$(folder))))
$(foreach name,$(EXPECTING),$(eval expect-$(name): $(call reports_of,bench/$(name))))
$(EXPECTING:%=expect-%): expect-%:
	@BUILD=$(BUILD) sh tests/expect/test_benchmarks.sh $*
-include $(shell find $(BUILD)/expect -name '*.d' 2>/dev/null)
endif
