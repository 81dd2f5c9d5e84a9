.PHONY: all
all: programs

include bench.mk
include tests/tests.mk
