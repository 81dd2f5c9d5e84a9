# The product's own objects, linked with the stand-ins in place of the CUDA runtime; see stand_in.h.
# `make stand-ins` builds a whole bin/ of them, with the driver, in $(BUILD)/tests/faults/.

ifeq ($(NVCC),)
LEFT_OUT += tests/faults/% $(wildcard tests/*/stand-in/*.c)
$(call skip_tests,faults,so failing CUDA calls are not tried)
else
STAND_INS := $(call objects_of,$(filter-out tests/faults/test_% tests/faults/toy.c,$(wildcard tests/faults/*.c)))
# tests/<name>/stand-in/ holds what only one program needs.
stand_ins_of = $(STAND_INS) $(call objects_of,$(wildcard tests/$(notdir $(1))/stand-in/*.c))

link_with_stand_ins = mkdir -p $(@D) && $(CC) $(CFLAGS) $(LDFLAGS) $(filter %.o,$^) $(filter %.a,$^) \
    $$(nm $(filter %.o,$^) | sed -n 's/.* T __wrap_/-Wl,--wrap=/p') \
    -rdynamic -Wl,--as-needed -lcmocka $(HOST_LIBS) -o $@

$(filter $(BUILD)/tests/faults/%,$(UNIT_TESTS)): $(BUILD)/%: $(BUILD)/obj/%.c.o $(STAND_INS) $(HARNESS) \
        $(call objects_of,tests/faults/toy.c tests/harness/program.c tests/harness/quitting.c src/driver/device/meta.c src/driver/device/faults.c)
	@$(link_with_stand_ins)

STAND_IN_BIN := $(BUILD)/tests/faults/bin
define stand_in_program_rule
$(STAND_IN_BIN)/memfathom-$(notdir $(1)): $(call program_objects,$(1)) $(call stand_ins_of,$(1)) $(HARNESS)
	@$$(link_with_stand_ins)
endef
$(foreach folder,$(BENCHMARKS) driver/device driver/memory-test,$(eval $(call stand_in_program_rule,$(folder))))

# The other programs find their neighbours from their own place, which a link would not change.
$(STAND_IN_BIN)/%: $(BUILD)/bin/%
	@mkdir -p $(@D) && cp -f $< $@ && ln -sfn ../../share $(@D)/../share

.PHONY: stand-ins
stand-ins: $(addprefix $(STAND_IN_BIN)/,memfathom $(addprefix memfathom-,$(notdir $(PROGRAM_FOLDERS)))) share
$(call tests_need,faults health,stand-ins)
endif
