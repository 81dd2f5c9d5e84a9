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

-include $(wildcard tests/*/rules.mk)
