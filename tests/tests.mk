# tests/<program>/test_*.c are cmocka programs. Each links that program's code, less its main.c, and
# any other .c file beside it; tests/harness/ tests the harness. tests/*/test_*.sh drive whole programs.

UNIT_TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/*/test_*.c))
SCRIPT_TESTS := $(wildcard tests/*/test_*.sh)

define unit_test_rule
$(BUILD)/obj/under-test-$(1).a: $(call objects_of,$(filter-out %/main.c src/harness/%,$(call sources_in,$(1))) \
        $(filter bench/$(1)/analysis/%,$(FOR_REPORT)) \
        $(filter-out tests/$(1)/test_%,$(wildcard tests/$(1)/*.c)))
	@rm -f $$@ && $$(AR) rcs $$@ $$^

$(BUILD)/tests/$(1)/test_%: $(BUILD)/obj/tests/$(1)/test_%.c.o $(BUILD)/obj/under-test-$(1).a \
        $(if $(filter report,$(1)),$(SCHEMAS),$(if $(wildcard bench/$(1)/analysis),$(BUILD)/obj/under-test-report.a)) $(HARNESS)
	@mkdir -p $$(@D)
	@$$(CC) $$(CFLAGS) $$(LDFLAGS) -Wl,--start-group $$^ -Wl,--end-group -Wl,--as-needed -lcmocka $$(CUDA_LIBS) $$(HOST_LIBS) -o $$@
endef
$(foreach folder,$(sort $(notdir $(patsubst %/,%,$(dir $(UNIT_TESTS))))),$(eval $(call unit_test_rule,$(folder))))

$(BUILD)/obj/tests/%.c.o: private CPPFLAGS += -Itests

# For a folder's rules.mk. tests_need FOLDERS,TARGETS: what is built before their scripts run.
tests_need = $(foreach folder,$(1),$(eval NEEDED_IN_tests/$(folder)/ += $(2)))
# skip_tests FOLDER,LOSS: for a build without nvcc.
skip_tests = $(eval SKIPPED_TESTS += tests/$(1)/% $(BUILD)/tests/$(1)/%) \
             $(eval SKIP_NOTES += "skipped tests/$(1): there is no nvcc$$(comma) $(2)")

include $(sort $(wildcard tests/*/rules.mk))

# The scripts take longest, so they start first.
CHOSEN_TESTS := $(filter $(foreach path,$(or $(TESTS:.c=),tests),$(path)% $(BUILD)/$(path)%), \
                         $(filter-out $(SKIPPED_TESTS),$(SCRIPT_TESTS) $(UNIT_TESTS)))

# A test that runs make itself gets this one's variables from the environment, but not its jobs.
.PHONY: test
test: all $(filter $(UNIT_TESTS),$(CHOSEN_TESTS)) $(TEST_NEEDS) \
        $(foreach folder,$(sort $(dir $(CHOSEN_TESTS))),$(NEEDED_IN_$(folder)))
	@for note in $(SKIP_NOTES); do echo "$$note"; done
	@env -u MAKEFLAGS -u MFLAGS -u MAKELEVEL BUILD=$(BUILD) tests/run.sh $(CHOSEN_TESTS)
