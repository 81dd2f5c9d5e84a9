# `memfathom run`: one process for each benchmark, so that a crash or a hang costs only that one.

# A sick GPU can block whatever opens it.
OPEN_TIMEOUT_SECONDS=120
LIST_TIMEOUT_SECONDS=30

# Sets `target` to gpu or host, and `benchmarks` to those asked for, or all. It opens no GPU.
find_target_and_benchmarks() {
    benchmarks=
    for name in $(printf %s "${asked:-$known_benchmarks}" | tr , ' '); do
        is_in "$name" "$known_benchmarks" || refuse "--bench '$name' is not one of $known_benchmarks"
        is_in "$name" "$benchmarks" || benchmarks="$benchmarks $name"
    done
    [ -n "$benchmarks" ] || refuse "--bench needs a value"
    target=gpu
    [ "$device" = all ] || target=$("$bin/memfathom-device" target "$device") || exit
}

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
    for bench in $benchmarks; do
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

# Sets `description`, and `chosen` for --device. This is the only time that the driver opens the GPU.
describe_device() {
    description=$(exec_supervised --timeout "$OPEN_TIMEOUT_SECONDS" -- "$bin/memfathom-device" meta "$1") ||
        exit 3
    # CUDA starts up every GPU that it can see, in each process. A MIG instance has another name there.
    chosen=$(printf '%s\n' "$description" | grep -qx mig,off && printf '%s\n' "$description" | sed -n 's/^uuid,//p')
    [ -z "$chosen" ] || export CUDA_VISIBLE_DEVICES="$chosen"
    chosen=${chosen:-$1}
}

# measure NAME PROGRESS
measure() {
    rows=$folder/data/$1.csv
    read_clock
    began_ms=$now_ms
    with_sweep supervised --timeout "$timeout" --rows "$rows.part" --log "$folder/logs/$1.log" \
        --progress "$2,$((began_ms - started_ms))" -- "$bin/memfathom-$1" --device "$chosen"
    ending=$?
    read_clock
    "$bin/memfathom-folder" record "$folder" $((now_ms - began_ms)) "$1" "$ending" || exit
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

measure_pending() {
    furnish_folder
    plan=${plan:+$folder/plan}
    for item in $pending; do
        measure "${item%%:*}" "$item"
    done
    read_clock
    "$bin/memfathom-folder" record "$folder" $((kept_ms + now_ms - started_ms)) || exit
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
    # shellcheck disable=SC2086 # a list of words
    open_folder "$description" $work
    on_interrupt say_how_to_resume
    [ "$pending" = none ] || measure_pending
    if [ -n "$no_report" ]; then
        say "the rows are in $folder/data"
    elif supervised -- "$bin/memfathom-report" report "$folder"; then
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
    folder=$("$bin/memfathom-folder" place-all "$out") || exit
    folder=${out:-$folder}
    on_interrupt say_how_to_resume
    failed=
    for gpu in $gpus; do
        with_sweep supervised -- "$bin/memfathom" run --device "$gpu" --out "$folder/$gpu" \
            --timeout "$timeout" ${asked:+--bench "$asked"} ${no_report:+"$no_report"} || failed="$failed $gpu"
    done
    say "each GPU's run is in $folder${failed:+; failed:$failed}"
    [ "$gpus" = "$gpu" ] || say "to compare them: memfathom compare --against median $(quoted "$folder")"
    [ -z "$failed" ]
}

job_run() {
    read_clock
    started_ms=$now_ms
    find_target_and_benchmarks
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

# A run of a command's own plan. One that the user does not keep speaks only if it goes wrong.
job_rows() {
    make_scratch || exit 1
    printf '%s\n' "$plan_text" >"$scratch/plan" || exit 1
    folder=${out:-$scratch/run}
    log=$scratch/log
    [ -z "$out" ] || log=
    supervised ${log:+--log "$log"} -- "$bin/memfathom" run --device "$device" --bench "$asked" \
        --plan "$scratch/plan" --out "$folder" ${no_report:+"$no_report"} >/dev/null
    ending=$?
    [ "$ending" -eq 0 ] || [ -z "$log" ] || cat "$log" >&2
    { [ "$ending" -le 1 ] && [ -d "$folder/data" ]; } || exit "$ending"
    answer "$folder" "$@"
}
