# The files that EMBED puts into the program, which the compiler does not list.
$(BUILD)/obj/bench/lookup/function.c.o: $(wildcard bench/lookup/share/* bench/lookup/run-time/*)

# One of the places where NVRTC is looked for.
$(BUILD)/obj/bench/lookup/nvrtc.c.o tidy/bench/lookup/nvrtc.c: private HOST_FLAGS += -DBUILD_TOOLKIT='"$(CUDA_ROOT)"'
