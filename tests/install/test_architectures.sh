# Which architectures the kernels are built for, with a made-up nvcc and nvidia-smi.
. tests/lib.sh
unset CUDA_ARCH
printf '#!/bin/sh\nprintf "sm_%%s\\n" 70 75 90 120 100\n' >"$SCRATCH/nvcc"
printf '#!/bin/sh\ncat "%s/cards"\n' "$SCRATCH" >"$SCRATCH/nvidia-smi"
chmod +x "$SCRATCH/nvcc" "$SCRATCH/nvidia-smi"
PATH=$SCRATCH:$PATH

# code_for "COMPUTE CAPABILITY..." [VARIABLE=VALUE]...
code_for() {
    echo "$1" | tr ' ' '\n' >"$SCRATCH/cards"
    shift
    # shellcheck disable=SC2016 # for make to expand
    make -s -f cuda.mk --eval 'show: ; @echo $(GENCODE)' NVCC=nvcc "$@" show |
        sed 's/-gencode arch=[^,]*,code=//g'
}

check_equal "no GPU" "sm_75 sm_90 sm_100 sm_120 compute_120" "$(code_for "")"
check_equal "two GPUs alike" "sm_90 compute_90" "$(code_for "9.0 9.0")"
check_equal "two that differ" "sm_75 sm_100 compute_100" "$(code_for "10.0 7.5")"
check_equal "a GPU newer than the toolkit" "$(code_for "")" "$(code_for 99.0)"
check_equal "those named" "sm_80 sm_90 sm_100 compute_100" "$(code_for 7.5 CUDA_ARCH="sm_100 9.0,80")"
