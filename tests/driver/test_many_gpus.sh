# --device all and `check`, over made-up GPUs.
. tests/lib.sh
. tests/driver/stand_ins.sh
pretend_gpus
cd "$SCRATCH" || exit 1
unset CUDA_VISIBLE_DEVICES

check_status 0 "$DRIVER" run --bench first
check_matches "$ERR" 'the page is runs/[0-9]{8}T[0-9]{6}Z-made-up-card-1/report/index.html$'
check_lacks "$ERR" "no NVIDIA GPU"
check_contains "$STARTED" "first --device GPU-0 --profile default visible=GPU-0"
check_status 0 env MIG=on "$DRIVER" run --bench first --device 1
check_matches "$STARTED" '^first --device 1 --profile default visible=$'

# A GPU that cannot be opened is an error, not a reason to measure the CPU.
echo GPU-1 >broken
check_status 3 "$DRIVER" run --device 1 --out single
check_not "a folder was made" test -e single

check_status 1 "$DRIVER" run --device all --bench first --bench last --profile quick --out every
check_contains "$ERR" "failed: GPU-1"
check_equal "folders" "every/GPU-0 every/GPU-2" "$(echo every/*)"
check_equal "benchmarks" "first last" "$(value_of benchmarks every/GPU-2/meta.csv)"
: >broken
: >"$STARTED"
check_status 0 "$DRIVER" run --device all --bench first --bench last --profile quick --out every
check_equal "resumed" "first last" "$(take_started)"
check_equal "uuid" GPU-1 "$(value_of uuid every/GPU-1/meta.csv)"
# What only looks like a number is kept as it is.
check_contains every/GPU-1/meta.csv 'binding,"0,2"'
check_refused "uuid 'GPU-1', not 'GPU-2'" "$DRIVER" run --device 2 --profile quick --out every/GPU-1
check_refused "--device all" "$DRIVER" run --device all --out every/GPU-1
check_refused "add --device GPU-1 --profile quick to go on" "$DRIVER" run --out every/GPU-1
check_refused "add --device all" "$DRIVER" run --out every
check_status 0 "$DRIVER" pack every
check_equal "packed runs" 3 "$(tar -tzf every.tar.gz | grep -c meta.csv)"

# The partitions of a card have folders of another name.
mv every/GPU-0 every/MIG-0
check_status 0 "$DRIVER" run --device all --bench first --bench last --profile quick --out every
check_refused "add --device all" "$DRIVER" run --out every

behave middle hang
"$DRIVER" run --device all --out killed >/dev/null 2>&1 &
driver=$!
check "the middle benchmark starts" eventually test -f hanging
kill -s KILL "$driver"
read -r benchmark _ <hanging
check "no benchmark outlives the outer driver" eventually has_ended "$benchmark"

behave middle well
check_status 0 "$DRIVER" check --under "env CUDA_VISIBLE_DEVICES=wrapped"
check_equal "good benchmarks" 3 "$(grep -c '^ok .* 2 cases right$' "$OUT")"
check_contains "$STARTED" "last --check --device 0 visible=wrapped"
for fault in crash needs-gpu wrong; do
    behave middle "$fault"
    check_status 1 "$DRIVER" check
    check_matches "$OUT" '^FAILED middle'
    check_matches "$OUT" '^ok +last'
done
check_contains "$OUT" "middle,made-up,none,failed,"
