# Each benchmark once more, with its real launchers and the gallery's runtime; see gallery.h.

ifeq ($(and $(NVCC),$(FAULTS_HEADER)),)
LEFT_OUT += tests/gallery/%
SCRIPT_TESTS := $(filter-out tests/gallery/%,$(SCRIPT_TESTS))
TEST_NEEDS += gallery-skipped
.PHONY: gallery-skipped
gallery-skipped:
	@echo "skipped tests/gallery: there is no nvcc, so no launch is held against other cards' limits"
else
# What checks a kernel's result is compiled anew, so that it goes on when the check has failed.
$(BUILD)/obj/gallery/%.c.o: %.c $(BUILD)/obj/host-flags
	@echo "  cc    $< for the gallery" && mkdir -p $(@D)
	@$(CC) $(HOST_FLAGS) $(CPPFLAGS) $(CFLAGS) -w -D_Noreturn= -Drow_fail=gallery_ignore_check -MMD -MP -c $< -o $@

CHECKS_IN_HARNESS := src/harness/measure/chase.c
GALLERY_RUNTIME := $(call objects_of,$(wildcard tests/gallery/*.c))
GALLERY_HARNESS := $(filter-out $(call objects_of,$(CHECKS_IN_HARNESS)),$(STAND_INS)) \
    $(CHECKS_IN_HARNESS:%=$(BUILD)/obj/gallery/%.o) $(call objects_of,$(filter %.cu,$(call sources_in,harness)))

# tests/gallery/<name>/ holds what only one benchmark needs.
define gallery_program_rule
$(BUILD)/tests/gallery/memfathom-$(1): $(BUILD)/obj/plan-$(1).o $(GALLERY_RUNTIME) $(GALLERY_HARNESS) \
        $(call objects_of,$(wildcard tests/gallery/$(1)/*.c)) \
        $(patsubst %,$(BUILD)/obj/gallery/%.o,$(filter %.c,$(call sources_in,$(1)))) \
        $(call objects_of,$(filter %.cu,$(call sources_in,$(1)))) \
        | $(call reports_of,src/harness/gpu) $(call reports_of,bench/$(1))
	@mkdir -p $$(@D) && $$(CC) $$(CFLAGS) $$(LDFLAGS) $$^ -rdynamic $$(HOST_LIBS) -o $$@ \
	    $$$$(nm $$^ | sed -n 's/.* T __wrap_/-Wl,--wrap=/p')
endef
$(foreach name,$(BENCHMARKS),$(eval $(call gallery_program_rule,$(name))))
$(BUILD)/tests/gallery/memfathom-lookup: | $(BUILD)/expect/sm_90/bench/lookup/emitted
TEST_NEEDS += $(if $(filter tests tests/ tests/gallery%,$(or $(TESTS),tests)), \
                   $(BENCHMARKS:%=$(BUILD)/tests/gallery/memfathom-%))
-include $(wildcard $(BUILD)/expect/*/src/harness/gpu/*.d)
endif
