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

drop_scratch() { [ -n "$out" ] || rm -rf "$folder"; }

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

command_health() {
    for word in "$@"; do
        case $word in --help | -h) exec "$bin/memfathom-report" health "$@" ;; esac
    done
    question=$("$bin/memfathom-report" health-devices "$@") || exit
    [ -n "$question" ] || exec "$bin/memfathom-report" health "$@"
    { read -r device && read -r expecting && IFS= read -r out; } <<END
$question
END
    set -f
    choose_devices
    if [ -n "$out" ]; then
        as_path "$out"
        [ ! -e "$path" ] || refuse "--out: $out exists; name a new folder"
        folder=$path
        make_folder "$folder"
    else
        folder=$(mktemp -d) || exit 1
    fi
    on_interrupt drop_scratch
    opened=$expecting
    for one in $chosen; do
        examine "$one" "$folder/$one"
        [ ! -f "$folder/$one/meta.csv" ] || opened=some
    done
    if [ "$opened" = any ]; then
        cat "$folder/$one.log" >&2
        ending=3
    else
        "$bin/memfathom-report" health-measured "$folder" "$(printf '%s\n' "$gpus" | grep -c .)" "$@"
        ending=$?
    fi
    drop_scratch
    exit "$ending"
}
