# The run folder: opening one, and packing it. memfathom-folder does whatever reads meta.csv.

# write_whole FILE COMMAND...: through a second name, so that a kill or a full disk leaves the old
# file and not half of the new.
write_whole() {
    file=$1
    shift
    if ! "$@" >"$file.$$.part" || ! mv -f "$file.$$.part" "$file"; then
        rm -f "$file.$$.part"
        quit 1 "cannot write $file"
    fi
}

# make_folder PATH: with its parents.
make_folder() {
    cause=$(mkdir -p "$1" 2>&1) || quit 1 "cannot make the folder $1: ${cause##*: }"
}

# open_folder DESCRIPTION WORK...: sets `folder` and locks it. Sets `pending` to the part of the work
# that it lacks, `failed` to the benchmarks that have failed there, and `kept_ms` to their time.
open_folder() {
    description=$1
    shift
    folder=$("$bin/memfathom-folder" place "$description" "$profile" "$plan" "$out") || exit
    folder=${out:-$folder}
    make_folder "$folder"
    cause=$(touch "$folder/.lock" 2>&1) || quit 1 "cannot write in $folder: ${cause##*: }"
    exec 9>>"$folder/.lock"
    state=$("$bin/memfathom-folder" open "$description" "$profile" "$plan" "$folder" "$@") || exit
    { read -r pending && read -r failed && read -r kept_ms; } <<END
$state
END
    failed=${failed:+ $failed}
}

# The data folder comes last: it shows that the rest is there.
furnish_folder() {
    if [ ! -d "$folder/data" ]; then
        write_whole "$folder/topology.xml" "$bin/memfathom-device" topology
        [ -z "$plan" ] || write_whole "$folder/plan" cat "$plan"
    fi
    make_folder "$folder/logs"
    make_folder "$folder/data"
}

# GNU tar takes these from the environment. BusyBox's does not know them.
with_tar() { TAR_OPTIONS='--no-unquote --quoting-style=literal --owner=0 --group=0 --numeric-owner' tar "$@"; }

start_times() { grep -a '^"\{0,1\}started[",;	]'; }

# It holds no file that the new one would lack, and its runs began when these did.
is_own_archive() {
    { [ -f "$archive" ] && [ ! -L "$archive" ]; } || return
    { with_tar -tz -f - <"$archive" >"$scratch/held" 2>/dev/null && grep -q '/meta\.csv$' "$scratch/held"; } || return
    sed 's/\.part$//; s|^\./||' "$scratch/files" >"$scratch/names"
    ! sed '/\/$/d; s/\.part$//; s|^\./||' "$scratch/held" | grep -qvxF -f "$scratch/names" || return
    grep '/meta\.csv$' "$scratch/files" | tr '\n' '\0' | xargs -0 cat | start_times >"$scratch/started"
    ! gzip -cd <"$archive" | start_times | grep -qvxF -f "$scratch/started"
}

job_pack() {
    archive=$out.tar.gz
    { make_scratch && cd "${out%/*}/" && printf '%s\n' "$files" >"$scratch/files"; } || exit 1
    { [ ! -e "$archive" ] && [ ! -L "$archive" ]; } || is_own_archive ||
        refuse "$archive exists, and is not an earlier archive of the same runs; move it away first"
    # BusyBox's tar reads no list, and a fleet's files fit on no command line.
    IFS='
'
    # shellcheck disable=SC2086 # a file on each line
    if [ "${#files}" -lt 100000 ]; then set -- $files; else set -- -T "$scratch/files"; fi
    write_whole "$archive" with_tar -cz -f - "$@"
    printf '%s\n' "$archive"
}
