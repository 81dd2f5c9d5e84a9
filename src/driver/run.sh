# `memfathom run`: it finds the work, the device and the folder, which memfathom-supervise then fills.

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

# Sets `work` to NAME:POINTS for each benchmark that has something to measure. A bad plan ends here,
# before any GPU is opened or folder made.
list_work() {
    work=
    for bench in $benchmarks; do
        listing=$(exec_supervised --timeout "${timeout:-$LIST_TIMEOUT_SECONDS}" -- \
            "$bin/memfathom-$bench" --dry-run --device "$1" --profile "$profile" ${plan:+--plan "$plan"} 2>&1)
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

# name_folder NAME: sets `folder` to --out, or to a new runs/<UTC time>-<name>. Of two runs in one
# second, mkdir lets one win.
name_folder() {
    stem=$(printf '%s' "$1" | tr '[:upper:]' '[:lower:]' | tr -cs '[:alnum:]' - | sed 's/^-//; s/-$//')
    stem=runs/$(date -u +%Y%m%dT%H%M%SZ)-$stem
    folder=${out:-$stem}
    tries=1
    until [ -n "$out" ] || cause=$({ mkdir -p runs && mkdir "$folder"; } 2>&1); do
        [ -e "$folder" ] || quit 1 "cannot make the folder $folder: ${cause##*: }; try --out FOLDER"
        tries=$((tries + 1))
        folder=$stem-$tries
    done
    on_interrupt say_how_to_resume
}

say_how_to_resume() {
    say "stopped. What is measured is kept; to go on, give the same command with" \
        "--out ${out_as_word:-$folder} (with make: RUN=${out_as_word:-$folder})"
}

run_one_device() {
    list_work "$1"
    [ "$device:$target" != auto:host ] ||
        say "this machine has no NVIDIA GPU, so this run measures its CPU (the host target)." \
            "A recorded H100 report: $share/reference/h100/report/index.html"
    describe_device "$1"
    name_folder "$(printf '%s\n' "$description" | sed -n 's/^device,//p')"
    # Well above the slowest single point of each profile.
    case $profile${plan:+ plan} in quick) usual=60 ;; default) usual=180 ;; *) usual=900 ;; esac
    meta=$(printf '%s\n' "$description" "profile,$profile" "started,$(date -u +%Y-%m-%dT%H:%M:%SZ)")
    read_clock
    # shellcheck disable=SC2086 # lists of words
    supervised --folder "$folder" --device "$chosen" --meta "$meta" --profile "$profile" \
        ${plan:+--plan "$plan"} --timeout "${timeout:-$usual}" --spent $((now_ms - started_ms)) $no_report -- $work
}

# Each GPU has a driver of its own, so that one which cannot be opened does not stop the rest. Of two
# --device or --out, the last holds.
run_every_gpu() {
    list_work 0
    gpus=$(exec_supervised --timeout "$OPEN_TIMEOUT_SECONDS" -- "$bin/memfathom-device" list) || exit 3
    name_folder all
    # shellcheck disable=SC2010 # any other line, an error too, is a reason to refuse
    [ ! -e "$folder" ] || ! ls -A "$folder/." 2>&1 | grep -qvE '^(GPU-|MIG-|\.lock$)' ||
        refuse "$folder is neither empty nor a run of --device all"
    failed=
    for gpu in $gpus; do
        supervised -- "$bin/memfathom" "$@" --device "$gpu" --out "$folder/$gpu" || failed="$failed $gpu"
    done
    say "each GPU's run is in $folder${failed:+; failed:$failed}"
    [ "$gpus" = "$gpu" ] || say "to compare them: memfathom compare --against median ${out_as_word:-$folder}"
    [ -z "$failed" ]
}

job_run() {
    read_clock
    started_ms=$now_ms
    find_target_and_benchmarks
    case $device:$target in
    all:*) run_every_gpu "$@" ;;
    *:gpu) run_one_device "$device" ;;
    *) run_one_device host ;;
    esac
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
