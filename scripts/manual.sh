#!/bin/sh
# manual.sh PROGRAM: prints the man page, which is the --help of each command and benchmark.

set -eu
program=$1

# A paragraph that an earlier benchmark has had is not printed again.
# shellcheck disable=SC2016 # the $ are awk's
as_roff() {
    sed 's/\\/\\e/g; s/-/\\-/g' | awk -v RS= -F '\n' '
        /^\.S[HS] / { print; next }
        seen[$0]++ { next }
        { print ".PP" }
        { for (at = 1; at <= NF; at++) {
              line = $at
              if (line ~ /^  [^ ]/) {
                  sub(/^  /, "", line)
                  print ".TP\n\\fB" (match(line, /  +/) ? substr(line, 1, RSTART - 1) : line) "\\fR"
                  if (RSTART) print "\\&" substr(line, RSTART + RLENGTH)
              } else if (line ~ /^memfathom / && (at == 1 || $1 ~ /^memfathom [^.]*(\.\.\.[^.]*)*$/)) {
                  print ".br\n\\fB" line "\\fR"
              } else {
                  if (line ~ /^    [^ ]/) print ".br"
                  sub(/^ +/, "", line)
                  print (line ~ /^Exit status/ ? ".PP\n" : "") "\\&" line
              }
        } }'
}

# A line for each command, such as "explain --ids".
commands=$("$program" --help | sed -n 's/^  memfathom \([a-z][a-z-]*\( --[a-z-]*\)\{0,1\}\)  .*/\1/p')
benchmarks=$("$program" list)

cat <<END
.TH MEMFATHOM 1 "" "$("$program" --version)" "User Commands"
.nh
.SH NAME
memfathom \\- measure how a GPU's memory behaves, and say why
END
{
    printf '.SH DESCRIPTION\n\n'
    "$program" --help
    printf '\n.SH COMMANDS\n'
    printf '%s\n' "$commands" | while read -r name option; do
        printf '\n.SS %s\n\n' "$name${option:+ $option}"
        "$program" "$name" --help ${option:+"$option"}
    done
    printf '\n.SH BENCHMARKS\n\nThe options that all benchmarks have stand under the first.\n'
    printf '%s\n' "$benchmarks" | while read -r name _; do
        printf '\n.SS %s\n\n' "$name"
        "$program" "$name" --help | sed '1s/^[^:]*: //; /^Usage:/d'
    done
} | as_roff
cat <<'END'
.SH FILES
.TP
.IB PREFIX /share/doc/memfathom/
The manual. formats.md describes the run folder.
.TP
.IB PREFIX /share/memfathom/slurm/
A Slurm job that measures every GPU of many nodes, and a check that drains a node which fails.
.SH SEE ALSO
.BR gnuplot (1),
.BR lstopo (1),
.BR sbatch (1)
END
