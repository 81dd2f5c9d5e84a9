# shellcheck shell=sh
# A node of stand-in GPUs, for the real driver. memfathom-device runs on the stand-ins for CUDA and NVML
# (tests/faults/environment.c has their settings). No kernel runs there, so each benchmark replays a sound
# H100's rows. $NODE/tested lists the GPUs that they ran on, and BENCHMARK_FAULT="NAME COMMAND" replaces one.
[ -x "$BIN/../tests/faults/bin/memfathom-device" ] || skip "there are no stand-ins without nvcc"
NODE=$SCRATCH/node
mkdir -p "$NODE/bin" "$NODE/share/memfathom/reference/h100/data" "$NODE/tmp"
cp "$BIN/memfathom" "$BIN/memfathom-report" "$BIN/memfathom-supervise" "$BIN/../tests/faults/bin/memfathom-device" "$NODE/bin"
cp -R "$BIN/../share/memfathom/driver" "$BIN/../share/memfathom/slurm" "$NODE/share/memfathom"
rows=$NODE/share/memfathom/reference/h100/data
sed 's/^benchmarks,.*/benchmarks,/' tests/released/runs/h100/meta.csv >"$rows/../meta.csv"
cat >"$NODE/bin/replay" <<'END'
#!/bin/sh
name=${0##*memfathom-} node=${0%/bin/*}
[ "$name" != transfer ] || echo "$2" | cut -c 5-6 >>"$node/tested"
case ${BENCHMARK_FAULT:-} in "$name "*) eval "${BENCHMARK_FAULT#* }" ;; esac
[ "$name" != memory-test ] || exec printf '%s\n' bench,bytes,status,note memory-test,1024,ok,
exec cat "$node/share/memfathom/reference/h100/data/$name.csv"
END
chmod +x "$NODE/bin/replay"
for name in transfer latency random-access bandwidth memory-test; do
    [ "$name" = memory-test ] || cp "tests/released/runs/h100/data/$name.csv" "$rows"
    ln -s replay "$NODE/bin/memfathom-$name"
done
STAND_IN_CARD=$(sed -n 's/^h100,//p' tests/faults/cards.csv)
export STAND_IN_CARD

# tested: the first byte of each UUID, since the last time that this was asked.
tested() { touch "$NODE/tested" && sort "$NODE/tested" | xargs && : >"$NODE/tested"; }
