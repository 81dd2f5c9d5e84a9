# Each benchmark on the stand-ins once more, with points.c, which takes it through its plan untimed.

ifeq ($(NVCC),)
LEFT_OUT += tests/gallery/%
$(call skip_tests,gallery,so no launch is held against other cards' limits)
else
# What checks a kernel's result is compiled anew, so that it goes on when the check has failed.
CHECKING := $(shell grep -l -e row_fail -e ROW_CHECK bench/*/*.c) src/harness/measure/chase.c
$(BUILD)/obj/gallery/%.c.o: %.c $(BUILD)/obj/%.c.o
	@mkdir -p $(@D)
	@$(CC) $(HOST_FLAGS) $(CPPFLAGS) $(CFLAGS) -O1 -g0 -w -D_Noreturn= -Drow_fail=gallery_ignore_check -c $< -o $@
unchecked = $(foreach object,$(1),$(if $(filter $(object),$(call objects_of,$(CHECKING))), \
                $(object:$(BUILD)/obj/%=$(BUILD)/obj/gallery/%),$(object)))

define gallery_program_rule
$(BUILD)/tests/gallery/memfathom-$(1): $(call stand_ins_of,$(1)) $(HARNESS) \
        $(call unchecked,$(call program_objects,$(1)) $(call objects_of,tests/gallery/points.c $(filter src/%,$(CHECKING)))) \
        | $(call reports_of,src/harness/gpu) $(call reports_of,bench/$(1))
	@$$(link_with_stand_ins)
endef
$(foreach name,$(BENCHMARKS),$(eval $(call gallery_program_rule,$(name))))
$(call tests_need,gallery,$(BENCHMARKS:%=$(BUILD)/tests/gallery/memfathom-%))
endif
