# The run folder: naming, locking and resuming one, keeping its meta.csv, and packing it.
# `meta` is the text of meta.csv, held here between writes.

LOCK_HELD=75

# value_in TEXT KEY, for the keys that the driver and memfathom-device write.
value_in() { printf '%s\n' "$1" | sed -n "s/^$2,//p"; }

forget() { meta=$(printf '%s\n' "$meta" | sed "/^$1,/d"); }

# remember KEY VALUE, for a key that `meta` lacks.
remember() {
    meta="$meta
$1,$2"
}

# remember_seconds KEY MILLISECONDS
remember_seconds() { remember "$1" "$(($2 / 1000)).$(($2 / 100 % 10))$(($2 / 10 % 10))"; }

# write_whole FILE COMMAND...: through a second name, so that a kill or a full disk leaves the old
# file and not half of the new.
write_whole() {
    file=$1
    shift
    if ! "$@" >"$file.part" || ! mv -f "$file.part" "$file"; then
        rm -f "$file.part"
        quit 1 "cannot write $file"
    fi
}

# With cat, which names the cause when a write fails.
save_meta() {
    write_whole "$folder/meta.csv" cat <<END
$meta
END
}

# make_folder PATH: with its parents.
make_folder() {
    cause=$(mkdir -p "$1" 2>&1) || quit 1 "cannot make the folder $1: ${cause##*: }"
}

# Sets `folder` to a new runs/<UTC time>-<device>. Of two runs in one second, mkdir lets one win.
make_dated_folder() {
    slug=$(printf %s "$1" | tr '[:upper:]' '[:lower:]' | tr -cs 'a-z0-9' - | sed 's/^-//; s/-$//')
    stem=runs/$(date -u +%Y%m%dT%H%M%SZ)-$slug
    make_folder runs
    folder=$stem
    tries=1
    until cause=$(mkdir "$folder" 2>&1); do
        [ -e "$folder" ] || quit 1 "cannot make the folder $folder: ${cause##*: }; try --out FOLDER"
        tries=$((tries + 1))
        folder=$stem-$tries
    done
}

# holds_only FOLDER PATTERN: it is absent, or has no entry but its lock and those that match.
holds_only() {
    [ -e "$1" ] || return 0
    [ -d "$1" ] && [ -z "$(find "$1/." ! -name . -prune ! -name .lock ! -name "$2" -print)" ]
}

# as_written FILE: a meta.csv as the driver writes it, whatever has saved it since; else the cause.
as_written() { "$bin/memfathom-report" meta "$1" 2>&1; }

# remedy_for KEYS: the options that make this run agree with `earlier` in those keys. No option
# changes the version or the machine.
remedy_for() {
    case $1 in
    ' device'* | ' uuid'*)
        uuid=$(value_in "$earlier" uuid)
        printf ' --device %s' "$(quoted "${uuid:-host}")"
        ;;
    ' profile') ;;
    *) return ;;
    esac
    ! is_in profile "$1" || printf ' --profile %s' "$(quoted "$(value_in "$earlier" profile)")"
}

refuse_another_run() {
    # Through the reader too, which trims the spaces that end the name of some CPUs.
    present=$(printf '%s\n' "$meta" | as_written -) || quit 1 "${present#*: }"
    identity="format version device uuid profile"
    [ "$target" = gpu ] || identity="$identity cpu hostname"
    differing=
    for key in $identity; do
        theirs=$(value_in "$earlier" "$key")
        ours=$(value_in "$present" "$key")
        [ "$theirs" != "$ours" ] || continue
        [ -n "$differing" ] || cause="$folder holds a run with $key '$theirs', not '$ours'"
        differing="$differing $key"
    done
    [ -n "$differing" ] || return 0
    remedy=$(remedy_for "$differing")
    refuse "$cause: ${remedy:+add$remedy to go on with it, or }choose another folder"
}

# Refuses, and leaves untouched, a folder that this run cannot begin or continue.
inspect_folder() {
    earlier=
    if [ ! -f "$folder/meta.csv" ]; then
        holds_only "$folder" meta.csv.part && return
        holds_only "$folder" 'GPU-*' && refuse "$folder holds a run of each GPU: add --device all"
        refuse "$folder is not a run (it has no meta.csv), and not an empty folder"
    fi
    earlier=$(as_written "$folder/meta.csv") || refuse "$folder is not a run: ${earlier#*: }"
    [ -n "$(value_in "$earlier" format)" ] || refuse "$folder is not a run: its meta.csv has no format"
    refuse_another_run
    if [ -n "$plan" ]; then
        is_unmeasured || cmp -s "$plan" "$folder/plan" ||
            refuse "$folder holds a run of another plan: choose another folder"
    elif [ -e "$folder/plan" ]; then
        refuse "$folder holds a run of its own plan: add --plan $(quoted "$folder/plan")"
    fi
}

# Stopped while its folder was being furnished.
is_unmeasured() { [ ! -d "$folder/data" ]; }

# The kernel drops the lock when the driver ends, however it ends.
lock_folder() {
    make_folder "$folder"
    cause=$(touch "$folder/.lock" 2>&1) || quit 1 "cannot write in $folder: ${cause##*: }"
    exec 9>>"$folder/.lock"
    flock -n -E "$LOCK_HELD" 9
    case $? in
    0) ;;
    "$LOCK_HELD") refuse "$folder is in use by a run that is still going" ;;
    *) say "$folder cannot be locked: start no second run in it" ;;
    esac
}

# Sets `folder`, locks it, and continues its meta.csv if it has one.
open_folder() {
    if [ -n "$out" ]; then
        folder=$out
        inspect_folder
    else
        make_dated_folder "$(value_in "$meta" device)"
    fi
    lock_folder
    inspect_folder # again: another run may have come and gone before the lock
    meta=${earlier:-$meta}
}

furnish_folder() {
    # A title or a column that someone added is not in `meta`.
    [ -z "$earlier" ] || [ "$earlier" = "$(cat "$folder/meta.csv")" ] ||
        write_whole "$folder/meta.csv.saved" cat "$folder/meta.csv"
    save_meta
    if is_unmeasured; then
        write_whole "$folder/topology.xml" "$bin/memfathom-device" topology
        [ -z "$plan" ] || write_whole "$folder/plan" cat "$plan"
    fi
    make_folder "$folder/logs"
    make_folder "$folder/data"
}

command_pack() {
    case ${1:-} in
    --help) show_help ;;
    -h) [ -e ./-h ] || show_help ;;
    --) shift ;;
    esac
    { [ $# -eq 1 ] && [ -n "$1" ]; } || refuse "pack takes one run folder: memfathom pack RUN"
    as_path "$1"
    # One run, or the runs of several GPUs or nodes.
    if [ ! -d "$path" ] || [ -z "$(find "$path/." -maxdepth 3 -name meta.csv)" ]; then
        refuse "$1 is not a run: it has no meta.csv"
    fi
    cd -P "$path" || exit 1
    name=${PWD##*/}
    archive=$PWD.tar.gz
    cd .. || exit 1
    write_whole "$archive" \
        tar -cz -f - --no-unquote --exclude=.lock --owner=0 --group=0 --numeric-owner -- "$name"
    printf '%s\n' "$archive"
}
