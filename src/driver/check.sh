# `memfathom check`: every benchmark's correctness cases on a GPU, with no timing.

CHECK_TIMEOUT_SECONDS=900

# check_benchmark NAME GPU. It passes with at least one good row and no bad one; all else is shown.
check_benchmark() {
    # shellcheck disable=SC2086 # `under` is a command with its arguments
    output=$(exec_supervised --timeout "$CHECK_TIMEOUT_SECONDS" -- $under \
        "$bin/memfathom-$1" --check --device "$2")
    ending=$?
    [ "$ending" -ne 3 ] || exit 3
    good=$(printf '%s\n' "$output" | grep -c "^$1,.*,ok,")
    verdict=ok
    if [ "$ending" -ne 0 ] || [ "$good" -eq 0 ]; then
        verdict=FAILED
        failed="$failed $1"
    fi
    printf '%-6s %-15s %4d cases right\n' "$verdict" "$1" "$good" || exit 1
    printf '%s\n' "$output" | sed "/^bench,/d; /^$1,.*,ok,/d; /^\$/d; s/^/       /"
}

job_check() {
    find_target_and_benchmarks
    case $device in
    host) refuse "check is for a GPU; 'make test' checks the host target" ;;
    all) gpus=$("$bin/memfathom-device" list) || exit 3 ;;
    auto) gpus=0 ;;
    *) gpus=$device ;;
    esac
    failed=
    for gpu in $gpus; do
        [ "$device" != all ] || echo "$gpu"
        for bench in $benchmarks; do
            check_benchmark "$bench" "$gpu"
        done
    done
    [ -z "$failed" ] || quit 1 "failed:$failed"
}
