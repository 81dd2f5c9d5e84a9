# The run folder: opening one, and packing it. memfathom-folder does whatever reads meta.csv.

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

job_pack() {
    # One run, or the runs of several GPUs or nodes.
    if [ ! -d "$path" ] || [ -z "$(find "$path/." -maxdepth 3 -name meta.csv)" ]; then
        refuse "$path is not a run: it has no meta.csv"
    fi
    cd -P "$path" || exit 1
    name=${PWD##*/}
    archive=$PWD.tar.gz
    cd .. || exit 1
    # GNU tar takes these from the environment. BusyBox's does not know them.
    write_whole "$archive" \
        env TAR_OPTIONS='--no-unquote --exclude=.lock --owner=0 --group=0 --numeric-owner' tar -cz -f - -- "$name"
    printf '%s\n' "$archive"
}
