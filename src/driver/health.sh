# `memfathom health`: a short run of each GPU, which memfathom-report then judges. Whatever goes wrong
# shows in the folder, and nothing is waited for beyond the deadline: a process that is stuck in the
# GPU's driver cannot even be killed.

# Slurm allows a health check 60 s.
HEALTH_SECONDS=45
# GPUs share the host's buses, so each begins once the one before has timed its transfers.
TURN_MS=2000

# step NAME OPTION... -- PROGRAM...: sets `ending`, and records it.
step() {
    stage=$1
    shift
    "$bin/memfathom-supervise" --timeout $((timeout / 3)) "$@"
    ending=$?
    echo "exit.$stage,$ending"
    [ "$ending" -ne 124 ]
}

# examine FOLDER DEVICE ADDRESS: in a subshell whose output is the folder's meta.csv.
examine() {
    # CUDA starts up every GPU that it can see. A MIG instance has another name there.
    case $2:$3 in GPU-*:[!-]*) export CUDA_VISIBLE_DEVICES="$2" ;; esac
    step opening -- "$bin/memfathom-device" examine "$3" "$2"
    [ "$ending" -eq 0 ] && cp "$share/driver/health.plan" "$1/plan" || return
    # The memory test is last, since the driver goes on zeroing that much for a while after it is freed.
    benchmarks="transfer latency random-access bandwidth memory-test"
    [ "$2" != host ] || benchmarks="latency random-access"
    printf '%s\n' profile,default "started,$(date -u +%Y-%m-%dT%H:%M:%SZ)" "benchmarks,$benchmarks"
    last=recheck
    for bench in $benchmarks; do
        rows=$1/data/$bench.csv
        plan=$1/plan
        [ "$bench" != memory-test ] || plan=
        step "$bench" --rows "$rows.part" -- "$bin/memfathom-$bench" --device "$2" ${plan:+--plan "$plan"} || return
        [ "$ending" -ne 3 ] || last=examine # for the reason why it no longer opens
        if [ "$ending" -eq 0 ] || grep -qs ,failed, "$rows.part"; then mv "$rows.part" "$rows"; fi
    done
    step "$last" -- "$bin/memfathom-device" "$last" "$3" "$2"
    read_clock
    echo "seconds,$(((now_ms - started_ms) / 1000))"
}

# await MILLISECONDS FOLDER [FILE]: until that time, the end of that GPU's tests, or the file is there.
await() {
    while read_clock && [ "$now_ms" -lt "$1" ] && [ "$now_ms" -lt "$deadline_ms" ] &&
        [ ! -e "$folder/$2/.done" ] && [ ! -e "$folder/$2/${3:-.done}" ]; do
        sleep 0.02
    done
}

# Each is PID:FOLDER. The PID of one that has ended may be another's by now.
examiners=
stop_examiners() {
    for examiner in $examiners; do
        [ -e "$folder/${examiner#*:}/.done" ] || kill "${examiner%%:*}" 2>/dev/null
    done
}

stop_health() {
    stop_examiners
    [ -n "$out" ] || drop_scratch
}

examine_node() {
    # Without the persistence daemon, the first call starts every card.
    supervised --timeout $((timeout / 2)) -- "$bin/memfathom-device" survey "$@" >"$folder/node.csv" 2>"$folder/node.log"
    echo "exit.survey,$?" >>"$folder/node.csv"
    while IFS=', ' read -r key name request address; do
        { [ "$key" = gpu ] && mkdir -p "$folder/$name/data"; } || continue
        [ -z "$examiners" ] || await $((now_ms + TURN_MS)) "${examiners##*:}" data/transfer.csv
        read_clock
        [ "$now_ms" -lt "$deadline_ms" ] || continue
        {
            examine "$folder/$name" "$request" "$address"
            : >"$folder/$name/.done"
        } </dev/null >>"$folder/$name/meta.csv" 2>"$folder/$name.log" &
        examiners="$examiners $!:$name"
    done <"$folder/node.csv"
    for examiner in $examiners; do
        await "$deadline_ms" "${examiner#*:}"
    done
    stop_examiners
    examiners=
}

job_health() {
    read_clock
    timeout=${timeout:-$HEALTH_SECONDS}
    started_ms=$now_ms
    deadline_ms=$((now_ms + 1000 * timeout))
    requests=$(printf %s "$device" | tr , '\n' | sed 's/^auto$/0/' | sort -u)
    [ -n "$requests" ] || refuse "--device needs a value"
    for request in $requests; do
        [ "$device" = all ] || "$bin/memfathom-device" target "$request" >/dev/null || exit 2
    done
    [ -z "$out" ] || [ ! -e "$out" ] || refuse "--out: $out exists; name a new folder"
    folder=
    if [ -n "$out" ]; then mkdir -p "$out"; else make_scratch; fi && folder=${out:-$scratch}
    if [ -n "$folder" ]; then
        on_interrupt stop_health
        # shellcheck disable=SC2086 # a list of words
        examine_node $requests
    fi
    answer "$folder" "$@"
}
