# Finds the CUDA toolkit and chooses the architectures. `NVCC=` builds the host target alone.

comma := ,
CALLS_CUDA := $(shell grep -l '^.include "runtime.h"' src/harness/gpu/*.c)
ifeq ($(origin NVCC),undefined)
NVCC := $(firstword $(shell command -v nvcc) $(wildcard $(CUDA_HOME)/bin/nvcc /usr/local/cuda/bin/nvcc))
endif

# Only nvcc knows where its toolkit is: it may be a wrapper, as in NVIDIA's HPC SDK, and the toolkit
# may hold several targets. Debian's names no folder of headers, since it uses the system's.
toolkit_folders = $(abspath $(shell $(1) --dryrun -x cu -c /dev/null 2>&1 | \
    sed -n -e 's/^.. INCLUDES=//p' -e 's/^.. LIBRARIES=//p' | tr '" ' '\n\n' | sed -n 's/^-[IL]//p')) /usr/include
first_in = $(firstword $(wildcard $(addsuffix /$(2),$(1))))

ifeq ($(NVCC),)
CUDA_FLAGS := -DWITHOUT_CUDA
LEFT_OUT := %.cu $(CALLS_CUDA)
else
CUDA_FOLDERS := $(call toolkit_folders,$(NVCC) $(NVCCFLAGS))
CUDA_HEADER := $(call first_in,$(CUDA_FOLDERS),cuda_runtime_api.h)
CUDA_RUNTIME := $(call first_in,$(CUDA_FOLDERS),libcudart_static.a)
CUDA_ROOT := $(abspath $(dir $(CUDA_HEADER))..)
CUDA_FLAGS := $(addprefix -isystem ,$(filter-out /usr/include/,$(dir $(CUDA_HEADER))))
CUDA_LIBS := $(or $(CUDA_RUNTIME),-lcudart_static) -lrt

# CUDA_ARCH="80 90" if given; else this machine's GPUs; else the first of each family, whose code
# runs on the later ones: sm_80 on 86 and 89, sm_100 on 103, sm_120 on 121. A Jetson runs only its
# own. -arch=native would not do: with no GPU it only warns, and builds for the oldest.
FAMILY_ARCHS := 75 80 90 100 120 $(if $(filter aarch64,$(shell uname -m)),87 101 110)
KNOWN_ARCHS := $(shell $(NVCC) --list-gpu-code | sed -n 's/^sm_\([0-9]*\)$$/\1/p' | sort -nu)
LOCAL_ARCHS = $(shell nvidia-smi --query-gpu=compute_cap --format=csv,noheader 2>/dev/null | tr -d . | sort -nu)
ASKED_ARCHS = $(shell printf '%s\n' $(subst sm_,,$(subst .,,$(subst $(comma), ,$(CUDA_ARCH)))) | sort -n | uniq)
ARCHS := $(or $(ASKED_ARCHS), \
              $(filter $(KNOWN_ARCHS),$(LOCAL_ARCHS)),$(filter $(FAMILY_ARCHS),$(KNOWN_ARCHS)))
# The newest also as PTX, which the driver can compile for a later card; that of 90a it could not.
PTX_ARCH := $(subst f,,$(subst a,,$(lastword $(ARCHS))))
GENCODE := $(foreach arch,$(ARCHS),-gencode arch=compute_$(arch),code=sm_$(arch)) \
           -gencode arch=compute_$(PTX_ARCH),code=compute_$(PTX_ARCH)
# With no exceptions and no guarded statics, gcc links the objects without the C++ runtime.
KERNEL_FLAGS := -std=c++17 -O3 -Iinclude -Xcompiler -fno-threadsafe-statics,-fno-exceptions,-Wall,-Wextra \
                $(if $(WERROR),-Werror all-warnings -Xcompiler -Wconversion$(comma)-Werror) $(NVCCFLAGS)
endif
