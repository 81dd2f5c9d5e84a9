# The real driver in a tree of made-up benchmarks, which measure nothing and misbehave on request.
# `behave NAME HOW` sets what one does; $STARTED lists each start, with its device.

TREE=$SCRATCH/tree
DRIVER=$TREE/bin/memfathom
STARTED=$SCRATCH/started
export SCRATCH STARTED DRIVER
mkdir -p "$TREE/bin" "$TREE/share/memfathom"
cp "$BIN/memfathom" "$TREE/bin/"
cp -R "$BIN/../share/memfathom/driver" "$TREE/share/memfathom/"
ln -s "$BIN/memfathom-supervise" "$BIN/memfathom-device" "$TREE/bin/"
printf '%s\n' made-up 'first middle last' >"$TREE/share/memfathom/driver/built"
for name in first middle last; do
    cp tests/driver/made_up_benchmark.sh "$TREE/bin/memfathom-$name"
done
cat >"$TREE/bin/memfathom-report" <<END
#!/bin/sh
[ "\$1" = report ] || exec "$BIN/memfathom-report" "\$@"
echo "made-up summary"
END
chmod +x "$TREE/bin/memfathom-report"

behave() { echo "$2" >"$SCRATCH/behaviour-$1"; }

# The benchmarks that were started since the last call.
take_started() {
    cut -d ' ' -f 1 "$STARTED" | paste -s -d ' '
    : >"$STARTED"
}
: >"$STARTED"

# Three made-up GPUs, of which those named in $SCRATCH/broken cannot be opened.
pretend_gpus() {
    rm "$TREE/bin/memfathom-device"
    cp tests/driver/made_up_device.sh "$TREE/bin/memfathom-device"
    : >"$SCRATCH/broken"
}
