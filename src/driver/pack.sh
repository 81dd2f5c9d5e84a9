# `memfathom pack`, once the report program has chosen the files.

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
    # Through a second name, so that a kill or a full disk leaves the old archive.
    if ! with_tar -cz -f - "$@" >"$archive.$$.part" || ! mv -f "$archive.$$.part" "$archive"; then
        rm -f "$archive.$$.part"
        quit 1 "cannot write $archive"
    fi
    printf '%s\n' "$archive"
}
