# The recompute program, on the host target.
. tests/lib.sh

small() { "$BIN/memfathom-recompute" --device host --dataset 64K --cache 8K --in-flight 3 --reps 1 "$@"; }

check_status 0 small --variant stored,recompute,naive --depth 3 --rounds 2
check_equal "rows" 3 "$(column_of status "$OUT" | grep -cx ok)"
check_equal "different checksums" 1 "$(column_of checksum "$OUT" | sort -u | wc -l)"
check_lacks "$OUT" "few steps"

check_status 0 small --variant stored --depth 1024
check_contains "$OUT" "few steps"
