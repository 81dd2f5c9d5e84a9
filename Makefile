# The targets that people type; `make help` lists them. Goals run one after another, so that
# `make setup run-all` builds with what setup has just installed. Each builds on all cores.

# Not from the environment, where conda's compilers put a BUILD of their own.
BUILD := build
PREFIX ?= /usr/local
DRIVER = $(BUILD)/bin/memfathom
JOBS = $(if $(filter -j%,$(MAKEFLAGS)),,-j$(shell nproc))
IN_PARALLEL = -f build.mk BUILD=$(BUILD) --no-print-directory $(JOBS)
export PATH := $(PATH):$(CURDIR)/.deps/main/bin:$(CURDIR)/.deps/lint/bin

# A name that someone typed stays text: make does not expand it, and recipes read it from the
# environment. Only ~/ is replaced, since some shells leave that alone after an equals sign.
as_typed = $(subst <start>,,$(subst <start>~/,$(HOME)/,<start>$(value $(1))))
$(foreach name,BUILD DEVICE PROFILE BENCH PLAN TIMEOUT UNDER RUN RUNS PREFIX DESTDIR, \
    $(eval override $(name) := $$(call as_typed,$(name)))$(eval export $(name)))
option = $${$(1):+--$(2) "$$$(1)"}
needs = [ -n "$$$(1)" ] || { echo 'make $@ needs $(1)=$(2)' >&2; exit 2; }

# The build writes and removes files under BUILD, so that is one plain word, and a folder that holds
# nobody else's bin/ or tests/: not the checkout, its sources, the home folder or any above them.
ODD_LETTERS := * ? [ ~ $$ ; & | < > ( ) { ' " \ ` : % = \#
PLACE := <$(patsubst %//,%/,$(or $(realpath $(BUILD)),$(abspath $(BUILD)))/)
SOURCES := .ci .git bench docs include packaging plots python runs scripts src tests
CLEANED := expect obj tests
FOREIGN := $(if $(wildcard $(BUILD)/obj/*-flags),,$(filter-out $(BUILD)/bin/memfathom% $(BUILD)/share/memfathom, \
    $(wildcard $(addprefix $(BUILD)/,bin/* share/* $(CLEANED:=/*) $(CLEANED:=/.[!.]*)))) \
    $(foreach name,$(CLEANED:%=$(BUILD)/%),$(if $(wildcard $(name)/.),,$(wildcard $(name)))))
ifneq ($(words <$(BUILD)> $(filter -%,$(BUILD)) $(if $(BUILD),,empty) $(foreach letter,$(ODD_LETTERS),$(findstring $(letter),$(BUILD))) \
        $(findstring $(PLACE),<$(CURDIR)/ <$(HOME)/) $(foreach folder,$(SOURCES),$(findstring <$(CURDIR)/$(folder)/,$(PLACE))) $(FOREIGN)),1)
$(error BUILD='$(BUILD)' is refused: name a folder of the build's own, with no spaces or wildcards, such as build)
endif

OWN_GOALS := analysis help setup run-all check-gpu report pack compare audit test-slurm install uninstall dist clean
BUILD_GOALS := $(sort all test lint $(filter-out $(OWN_GOALS),$(MAKECMDGOALS)))
.DEFAULT_GOAL := all
.NOTPARALLEL:
.PHONY: $(OWN_GOALS) $(BUILD_GOALS)

$(BUILD_GOALS):
	@$(MAKE) $(IN_PARALLEL) $@

# Reading a run needs no benchmark, so none is compiled.
analysis:
	@$(MAKE) $(IN_PARALLEL) -s $(DRIVER) $(DRIVER)-report

help:
	@echo 'make setup        install what is missing'
	@echo 'make              build every program into build/bin/  [CUDA_ARCH="80 90"] [NVCC=]'
	@echo 'make run-all      build, measure, analyse and plot  [DEVICE=auto|host|<index>|<UUID>|all]'
	@echo '                  [PROFILE=quick|default|full] [BENCH="a b"] [PLAN=<file>] [RUN=<folder>]'
	@echo 'make report RUN=<folder>   make pack RUN=<folder>   make compare RUNS="<a> <b> ..."'
	@echo 'make test [TESTS=tests/<folder>]   make lint   make test-slurm      need no GPU'
	@echo 'make check-gpu [UNDER=<command>]   make audit                       need one'
	@echo 'make install [PREFIX=] [DESTDIR=]   make uninstall   make dist   make clean'

setup:
	@scripts/setup.sh

run-all: all
	@exec $(DRIVER) run $(call option,DEVICE,device) $(call option,PROFILE,profile) \
	    $(call option,BENCH,bench) $(call option,PLAN,plan) $(call option,RUN,out) \
	    $(call option,TIMEOUT,timeout)

check-gpu: all
	@$(DRIVER) check $(call option,DEVICE,device) $(call option,BENCH,bench) \
	    $(call option,UNDER,under)
	@$(if $(findstring traffic,$(or $(BENCH),traffic)),BUILD=$(BUILD) sh tests/python/on_gpu.sh)

report pack: analysis
	@$(call needs,RUN,<folder>); exec $(DRIVER) $@ -- "$$RUN"

# RUNS is split at spaces, and may hold wildcards; or it has quotes around its names.
compare: analysis
	@$(call needs,RUNS,"<a> <b> ..."); case $$RUNS in \
	    *[\"\']*) printf %s "$$RUNS" | xargs $(DRIVER) compare -- ;; \
	    *) exec $(DRIVER) compare -- $$RUNS ;; \
	esac

audit: all
	@$(MAKE) $(IN_PARALLEL) real-kernels
	@export BUILD=$(BUILD); scripts/audit-decide.sh; held=$$?; echo; scripts/audit.sh && exit $$held

test-slurm: all
	@$(MAKE) $(IN_PARALLEL) stand-ins
	@BUILD=$(BUILD) tests/run.sh tests/slurm/cluster.sh

install: all
	@scripts/install.sh install $(BUILD) "$$DESTDIR$$PREFIX"

uninstall:
	@scripts/install.sh uninstall "$$DESTDIR$$PREFIX"

dist:
	@scripts/dist.sh

clean:
	rm -rf $(addprefix $(BUILD)/,bin/memfathom bin/memfathom-* share/memfathom $(CLEANED))
	@rmdir $(BUILD)/bin $(BUILD)/share 2>/dev/null || :
