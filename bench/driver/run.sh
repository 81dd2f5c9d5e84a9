# `memfathom run`: one process for each benchmark, so that a crash or a hang costs only that one.

# A sick GPU can block whatever opens it.
OPEN_TIMEOUT_SECONDS=120
LIST_TIMEOUT_SECONDS=30

# Well above the slowest single point of each profile.
default_timeout() {
    case $profile${plan:+ plan} in
    quick) echo 60 ;;
    default) echo 180 ;;
    *) echo 900 ;;
    esac
}

# with_sweep COMMAND...: adds the options that say what a benchmark measures.
with_sweep() { "$@" --profile "$profile" ${plan:+--plan "$plan"}; }

# Sets `work` to NAME:POINTS for each benchmark that has something to measure. A bad plan ends here,
# before any GPU is opened or folder made.
list_work() {
    work=
    for bench in ${asked:-$known_benchmarks}; do
        listing=$(with_sweep exec_supervised --timeout "${timeout:-$LIST_TIMEOUT_SECONDS}" -- \
            "$bin/memfathom-$bench" --dry-run --device "$1" 2>&1)
        listed=$?
        points=$(printf '%s\n' "$listing" | grep -c "^$bench,")
        if [ "$listed" -eq 2 ] && [ -n "$plan" ]; then
            printf '%s\n' "$listing" >&2
            exit 2
        elif [ "$points" -gt 0 ] || [ "$listed" -ne 0 ]; then
            work="$work $bench:$points" # a broken one fails in its turn
        elif [ -n "$asked" ] && [ -n "$plan" ]; then
            refuse "$plan has nothing for $bench on the $target target in profile $profile"
        elif [ -n "$asked" ]; then
            quit 3 "$bench has nothing to measure on the $target target in profile $profile"
        fi
    done
    [ -n "$work" ] || refuse "${plan:-the build} has nothing for the $target target in profile $profile"
}

# Sets `meta`. This is the only time that the driver opens the GPU.
describe_device() {
    meta=$(exec_supervised --timeout "$OPEN_TIMEOUT_SECONDS" -- "$bin/memfathom-device" meta "$1") ||
        exit 3
    remember profile "$profile"
    remember started "$(date -u +%Y-%m-%dT%H:%M:%SZ)"
    chosen=$1
    # CUDA starts up every GPU that it can see, in each process. A MIG instance has another name.
    if [ "$(value_in "$meta" mig)" = off ]; then
        chosen=$(value_in "$meta" uuid)
        CUDA_VISIBLE_DEVICES=$chosen
        export CUDA_VISIBLE_DEVICES
    fi
}

# Sets `pending` to the part of `work` that the folder lacks, and lists all of it in meta.csv.
find_pending() {
    pending=
    listed=$(value_in "$meta" benchmarks)
    for item in $work; do
        bench=${item%:*}
        is_in "$bench" "$listed" || listed=${listed:+$listed }$bench
        if [ ! -f "$folder/data/$bench.csv" ]; then
            pending="$pending $item"
        elif [ "$(value_in "$meta" "exit.$bench")" != 0 ]; then
            failed="$failed $bench"
        fi
    done
    forget benchmarks
    remember benchmarks "$listed"
}

# measure NAME POINTS POSITION OF
measure() {
    rows=$folder/data/$1.csv
    read_clock
    began_ms=$now_ms
    with_sweep supervised --timeout "$timeout" --rows "$rows.part" --log "$folder/logs/$1.log" \
        --name "$1" --points "$2" --position "$3" --of "$4" \
        --earlier-ms $((began_ms - started_ms)) -- \
        "$bin/memfathom-$1" --device "$chosen"
    ending=$?
    read_clock
    remember_seconds "seconds.$1" $((now_ms - began_ms))
    remember "exit.$1" "$ending"
    save_meta
    # Status 1 with a failed row is a whole sweep that found a fault; without one, it gave up.
    if [ "$ending" -eq 0 ] || { [ "$ending" -eq 1 ] && grep -qs ,failed, "$rows.part"; }; then
        mv "$rows.part" "$rows" || ending=1
    fi
    if [ "$ending" -ne 0 ]; then
        failed="$failed $1"
        tail -n 3 "$folder/logs/$1.log" >&2
        say "$1 failed with status $ending; see $folder/logs/$1.log"
    fi
}

# Drops what an earlier start recorded of these benchmarks, and sets `kept_ms` to the time of the rest.
forget_attempts() {
    forget seconds
    for item in "$@"; do
        forget "seconds.${item%:*}"
        forget "exit.${item%:*}"
    done
    kept_ms=$(printf '%s\n' "$meta" | awk -F, '/^seconds\./ { sum += $2 } END { printf "%d", sum * 1000 }')
}

measure_pending() {
    kept_ms=0
    [ -z "$earlier" ] || forget_attempts "$@"
    furnish_folder
    plan=${plan:+$folder/plan}
    position=0
    for item in "$@"; do
        position=$((position + 1))
        measure "${item%:*}" "${item#*:}" "$position" $#
    done
    read_clock
    remember_seconds seconds $((kept_ms + now_ms - started_ms))
    save_meta
}

say_how_to_resume() {
    say "stopped. What is measured is kept; to go on, give the same command with" \
        "--out $(quoted "$folder") (with make: RUN=$(quoted "$folder"))"
}

say_if_fallback() {
    if [ "$device" = auto ] && [ "$target" = host ]; then
        say "this machine has no NVIDIA GPU, so $1 its CPU (the host target)." \
            "A recorded H100 report: $share/reference/h100/report/index.html"
    fi
}

run_one_device() {
    say_if_fallback "this run measures"
    describe_device "$1"
    open_folder
    on_interrupt say_how_to_resume
    failed=
    find_pending
    if [ -n "$pending" ] || [ -z "$(value_in "$meta" seconds)" ]; then
        say "${earlier:+resuming: }measuring $(value_in "$meta" device), profile $profile, into $folder"
        # shellcheck disable=SC2086 # a list of words
        measure_pending $pending
    else
        say "nothing was measured: $folder is a finished run. Name another folder for a new one"
    fi
    if supervised -- "$bin/memfathom-report" report "$folder"; then
        say "the page is $folder/report/index.html"
    else
        say "the rows are in $folder/data"
        failed="$failed report"
    fi
    [ -z "$failed" ] || say "failed:$failed"
    say_if_fallback "these numbers are of"
    [ -z "$failed" ]
}

# Each GPU has a driver of its own, so that one which cannot be opened does not stop the rest.
run_every_gpu() {
    gpus=$(exec_supervised --timeout "$OPEN_TIMEOUT_SECONDS" -- "$bin/memfathom-device" list) || exit 3
    folder=$out
    [ -n "$folder" ] || make_dated_folder all
    holds_only "$folder" 'GPU-*' || refuse "$folder is neither empty nor a run of --device all"
    on_interrupt say_how_to_resume
    failed=
    for gpu in $gpus; do
        with_sweep supervised -- "$bin/memfathom" run --device "$gpu" --out "$folder/$gpu" \
            --timeout "$timeout" ${asked:+--bench "$asked"} || failed="$failed $gpu"
    done
    say "each GPU's run is in $folder${failed:+; failed:$failed}"
    [ "$gpus" = "$gpu" ] || say "to compare them: memfathom compare --against median $(quoted "$folder")"
    [ -z "$failed" ]
}

command_run() {
    read_clock
    started_ms=$now_ms
    read_options "--device --profile --bench --plan --out --timeout" "$@"
    find_target
    case $target:$device in
    host:*) request=host ;;
    *:all) request=0 ;;
    *) request=$device ;;
    esac
    list_work "$request"
    timeout=${timeout:-$(default_timeout)}
    if [ "$device" = all ]; then
        run_every_gpu
    else
        run_one_device "$request"
    fi
}
