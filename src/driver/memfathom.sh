#!/bin/sh
# The driver, installed as `memfathom`. It starts programs and moves files; its parts lie
# beside it. Everything is found from this file's own place, so an install can be moved.
# shellcheck source-path=SCRIPTDIR/..

set -u
LC_ALL=C
export LC_ALL
unset CDPATH

bin=$(readlink -f -- "$0")
bin=${bin%/*}
share=${bin%/*}/share/memfathom
if [ ! -f "$share/driver/built" ]; then
    echo "memfathom: $share is missing: run 'make', then build/bin/memfathom" >&2
    exit 2
fi
{ read -r version && read -r known_benchmarks; } <"$share/driver/built"
# What `make setup` fetched for someone without root, or in place of a gnuplot that is too old.
[ ! -d "$share/tools" ] || PATH=$share/tools:$PATH

. "$share/driver/common.sh"
. "$share/driver/options.sh"
. "$share/driver/folder.sh"
. "$share/driver/run.sh"
. "$share/driver/check.sh"
. "$share/driver/health.sh"

command_list() {
    [ $# -eq 0 ] || refuse "list takes no argument"
    for bench in $known_benchmarks; do
        question=$("$bin/memfathom-$bench" --help | sed -n '1s/^[^:]*: //p')
        printf '%-15s %s\n' "$bench" "$question" || exit 1
    done
}

subcommand=${1---help}
[ $# -eq 0 ] || shift
case $subcommand in
run) command_run "$@" ;;
check) command_check "$@" ;;
health) command_health "$@" ;;
pack) command_pack "$@" ;;
list)
    [ "${1:-}" != --help ] || show_help
    command_list "$@"
    ;;
report | levels | plot | explain | compare | decide) exec "$bin/memfathom-report" "$subcommand" "$@" ;;
help | --help | -h) show_help ;;
--version) echo "memfathom $version" ;;
*)
    is_in "$subcommand" "$known_benchmarks" ||
        refuse "'$subcommand' is not run, decide, health, report, explain, levels, plot, compare, pack, check, list," \
            "or a benchmark: $known_benchmarks"
    exec "$bin/memfathom-$subcommand" "$@"
    ;;
esac
