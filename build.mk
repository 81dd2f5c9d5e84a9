# Everything that depends on the toolchain: the build tree, the tests and lint. The Makefile runs
# this file in parallel. The build tree has the shape of an install, bin/ beside share/memfathom/.

.PHONY: all share lint lint-format lint-shell lint-python
all:

include bench.mk
include tests/tests.mk

SHARE := $(BUILD)/share/memfathom

# What `make setup` took from conda-forge. An install carries those libraries in lib/memfathom/.
ifneq ($(wildcard .deps/main/include/hwloc.h .deps/main/include/cmocka.h),)
HOST_FLAGS += -isystem .deps/main/include
HOST_LIBS += -L.deps/main/lib '-Wl,-rpath,$$ORIGIN/../lib/memfathom' "-Wl,-rpath,$$PWD/.deps/main/lib"
endif

# The headline's benchmarks go first, so that a run which is cut short has them.
HEADLINE := $(filter latency random-access recompute,$(sort $(BENCHMARKS)))
RUN_ORDER := $(HEADLINE) $(filter-out $(HEADLINE),$(sort $(BENCHMARKS)))

# mirror FROM,TO,FILES: a rule for each of FILES, copied from one folder into the other.
define mirror
MIRRORED += $(patsubst $(1)/%,$(SHARE)/$(2)/%,$(wildcard $(3:%=$(1)/%)))
$(SHARE)/$(2)/%: $(1)/%
	@mkdir -p $$(@D) && cp -f $$< $$@
endef
$(eval $(call mirror,src/driver,driver,*.*))
MIRRORED := $(filter-out %/memfathom.sh,$(MIRRORED))
$(eval $(call mirror,plots,plots,*.* */*.*))
$(eval $(call mirror,src/report/page,page,*.html))
$(eval $(call mirror,docs,page,glossary.md))
$(eval $(call mirror,runs/reference,reference,*/meta.csv */data/*.csv */report/index.html))
$(eval $(call mirror,packaging/slurm,slurm,*.*))
$(foreach name,$(BENCHMARKS),$(eval $(call mirror,bench/$(name)/share,$(name),*.* */*.*)) \
    $(eval $(call mirror,bench/$(name)/analysis,page,*.html)))

# Phony, since under .SECONDARY a file that is missing is made only for a target that is remade.
share: $(MIRRORED) $(SHARE)/driver/built
	@find $(SHARE) -type f $(patsubst %,! -path %,$(MIRRORED) $(SHARE)/driver/built) -delete
	@[ ! -d .deps/main/bin ] || ln -sfn "$$PWD/.deps/main/bin" $(SHARE)/tools

all: programs $(BUILD)/bin/memfathom
ifeq ($(NVCC)$(origin NVCC),file)
	@echo "No nvcc was found, so only the host target is built. For a GPU, install the CUDA Toolkit" \
	    "(12 or 13), put nvcc on PATH or set CUDA_HOME, and run make again; see docs/install.md." >&2
endif

# Whatever reads share/ brings it along, even when it is built alone.
$(BUILD)/bin/memfathom-report: | share

$(BUILD)/bin/memfathom: src/driver/memfathom.sh | share
	@mkdir -p $(@D) && install -m 755 $< $@

$(SHARE)/driver/built: always
	@$(call update_file,'$(VERSION) ($(COMMIT))' '$(strip $(RUN_ORDER))')

sources_named = $(sort $(shell find $(wildcard include src bench python tests scripts packaging .ci) -type f \
                                 \( $(foreach name,$(1),-name '$(name)' -o) -false \)))
TIDIED := $(addprefix tidy/,$(filter-out $(LEFT_OUT),$(call sources_named,*.c)))

lint: lint-format lint-shell $(if $(wildcard python),lint-python) $(TIDIED)
	@echo "lint: clean"

lint-format:
	@clang-format --dry-run --Werror $(call sources_named,*.c *.h *.cu *.cuh)

lint-shell:
	@shellcheck --check-sourced $(call sources_named,*.sh *.sbatch *.bash run)

lint-python: export PATH := $(CURDIR)/.deps/python/bin:$(PATH)
lint-python:
	@ruff check -q --no-cache --config python/pyproject.toml $(call sources_named,*.py)
	@ruff format -q --no-cache --config python/pyproject.toml --diff $(call sources_named,*.py)
	@mypy --strict --config-file python/pyproject.toml --cache-dir $(BUILD)/obj/mypy --no-error-summary python/memfathom

# How many states of a function the analyzer explores. Its own 225000 takes five times as long.
ANALYZER_STATES ?= 20000
# clang-tidy counts what it found in system headers aloud, even when quiet.
.PHONY: $(TIDIED)
$(TIDIED): tidy/%:
	@said=$$(clang-tidy --quiet $* -- $(HOST_FLAGS) -Itests -Xclang -analyzer-config \
	    -Xclang max-nodes=$(ANALYZER_STATES) 2>&1) || { printf '%s\n' "$$said"; exit 1; }
