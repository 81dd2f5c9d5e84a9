#!/bin/sh
# The driver, installed as `memfathom`. It starts programs and moves files; its parts lie
# beside it. Everything is found from this file's own place, so an install can be moved.
# shellcheck source-path=SCRIPTDIR/..

set -fu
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
. "$share/driver/pack.sh"
. "$share/driver/run.sh"
. "$share/driver/check.sh"
. "$share/driver/health.sh"

job_list() {
    for bench in $known_benchmarks; do
        question=$("$bin/memfathom-$bench" --help | sed -n '1s/^[^:]*: //p')
        printf '%-15s %s\n' "$bench" "$question" || exit 1
    done
}

case ${1---help} in
help | --help | -h) exec "$bin/memfathom-report" --help ;;
--version) exec echo "memfathom $version" ;;
esac
if is_in "$1" "$known_benchmarks"; then
    bench=$1
    shift
    exec "$bin/memfathom-$bench" "$@"
fi

# The report program reads every command line. Where it wants a job done, it prints the variables
# for that job, quoted for the shell.
job='' device='' asked='' profile='' plan='' plan_text='' out='' timeout='' no_report='' under=''
files='' out_as_word=''
wanted=$("$bin/memfathom-report" --plan "$@") || exit
eval "$wanted"
[ -n "$job" ] || exec "$bin/memfathom-report" "$@"
"job_$job" "$@"
