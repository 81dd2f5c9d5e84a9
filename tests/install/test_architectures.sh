# Which toolkit and architectures the kernels are built for, with a made-up nvcc and nvidia-smi.
. tests/lib.sh
unset CUDA_ARCH

# It is a wrapper that lies outside its toolkit, and the toolkit's first target is another machine's.
for target in aarch64-linux x86_64-linux; do
    mkdir -p "$SCRATCH/toolkit/bin" "$SCRATCH/toolkit/targets/$target/include" "$SCRATCH/toolkit/targets/$target/lib/stubs"
    (cd "$SCRATCH/toolkit/targets/$target" && touch include/cuda_runtime_api.h lib/libcudart_static.a)
done
cat >"$SCRATCH/nvcc" <<'END'
#!/bin/sh
target=${0%/*}/toolkit/bin/../targets/x86_64-linux
case $* in *--target-directory\ aarch64-linux*) target=${target%/*}/aarch64-linux ;; esac
case $* in
*--dryrun*) printf '#$ %s\n' "INCLUDES=\"-I$target/include\"  " \
    "LIBRARIES=  \"-L$target/lib/stubs\" \"-L$target/lib\"" >&2 ;;
*) printf 'sm_%s\n' 70 75 80 86 89 90 120 121 100 103 ;;
esac
END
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

check_equal "no GPU" "sm_75 sm_80 sm_90 sm_100 sm_120 compute_120" "$(code_for "")"
check_equal "a later one of its family" "sm_89 compute_89" "$(code_for 8.9)"
check_equal "two GPUs alike" "sm_90 compute_90" "$(code_for "9.0 9.0")"
check_equal "two that differ" "sm_75 sm_100 compute_100" "$(code_for "10.0 7.5")"
check_equal "a GPU newer than the toolkit" "$(code_for "")" "$(code_for 99.0)"
check_equal "those named" "sm_80 sm_90 sm_100 compute_100" "$(code_for 7.5 CUDA_ARCH="sm_100 9.0,80")"
check_equal "one with its own instructions" "sm_90 sm_90a compute_90" "$(code_for "" CUDA_ARCH="90a 90 90")"
check_equal "PTX that a later card can use" "sm_90a sm_100f compute_100" "$(code_for "" CUDA_ARCH="100f 90a")"

# toolkit_for [VARIABLE=VALUE]
toolkit_for() {
    # shellcheck disable=SC2016 # for make to expand
    make -s -f cuda.mk --eval 'show: ; @echo $(CUDA_FLAGS) $(CUDA_LIBS)' NVCC=nvcc "$@" show |
        sed "s|$SCRATCH/toolkit/targets/||g"
}

check_equal "the toolkit that nvcc names" \
    "-isystem x86_64-linux/include/ x86_64-linux/lib/libcudart_static.a -lrt" "$(toolkit_for)"
check_equal "another of its targets" "-isystem aarch64-linux/include/ aarch64-linux/lib/libcudart_static.a -lrt" \
    "$(toolkit_for NVCCFLAGS="--target-directory aarch64-linux")"
