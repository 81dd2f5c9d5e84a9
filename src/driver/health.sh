# `memfathom health`: a short run of each GPU, which memfathom-report then judges.

HEALTH_TIMEOUT_SECONDS=20

# examine DEVICE FOLDER. Whatever goes wrong shows in the folder, or in the log beside it.
examine() {
    benchmarks=latency,random-access
    [ "$1" = host ] || benchmarks=$benchmarks,bandwidth,transfer
    mkdir -p "$2" && : >"$2.log" || exit 1
    supervised --log "$2.log" -- "$bin/memfathom" run --device "$1" --bench "$benchmarks" --no-report \
        --plan "$share/driver/health.plan" --timeout "$HEALTH_TIMEOUT_SECONDS" --out "$2"
    [ "$1" != host ] && [ -d "$2/data" ] || return 0
    # Last, since the driver goes on zeroing that much memory for a while after it is freed.
    supervised --timeout "$HEALTH_TIMEOUT_SECONDS" --rows "$2/data/memory-test.csv.part" --log "$2.log" -- \
        "$bin/memfathom-memory-test" --device "$1"
    ending=$?
    [ "$ending" -gt 1 ] || mv "$2/data/memory-test.csv.part" "$2/data/memory-test.csv"
    [ -e "$2/data/memory-test.csv" ] || : >>"$2/data/memory-test.csv.part"
    "$bin/memfathom-folder" record "$2" 0 memory-test "$ending"
}

# Sets `gpus` to all that CUDA sees, and `chosen` to those that `device` asks for.
choose_devices() {
    gpus=
    if [ "$device" = all ] || [ "$expecting" = expected ]; then
        gpus=$(exec_supervised --timeout "$OPEN_TIMEOUT_SECONDS" -- "$bin/memfathom-device" list) ||
            [ "$expecting" = expected ] || exit 3
    fi
    chosen=$gpus
    [ "$device" != all ] || return 0
    chosen=$(printf %s "$device" | tr , '\n' | sed 's/^auto$/0/' | sort -u)
    [ -n "$chosen" ] || refuse "--device needs a value"
    for one in $chosen; do
        "$bin/memfathom-device" target "$one" >/dev/null || exit
    done
}

job_health() {
    choose_devices
    if [ -n "$out" ]; then
        [ ! -e "$out" ] || refuse "--out: $out exists; name a new folder"
        make_folder "$out"
        on_interrupt :
    else
        make_scratch || exit 1
    fi
    folder=${out:-$scratch}
    opened=$expecting
    for one in $chosen; do
        examine "$one" "$folder/$one"
        [ ! -f "$folder/$one/meta.csv" ] || opened=some
    done
    if [ "$opened" = any ]; then
        cat "$folder/$one.log" >&2
        exit 3
    fi
    printf 'key,value\nfound,%s\n' "$(printf '%s\n' "$gpus" | grep -c .)" >"$folder/node.csv"
    answer "$folder" "$@"
}
