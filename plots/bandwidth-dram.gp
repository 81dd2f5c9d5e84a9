# benchmark: bandwidth
# title: Streaming from DRAM, as a share of what its pins can carry
# caption: At the largest size measured. What is missing goes to refresh, to opening rows, and to turning the bus round between reads and writes.
# order: 60
# rows: variant=read level=DRAM bytes=max => DRAM
# rows: variant=write level=DRAM bytes=max => DRAM
# rows: variant=copy level=DRAM bytes=max => DRAM
# rows: variant=triad level=DRAM bytes=max => DRAM
# rows: variant=memcpy level=DRAM bytes=max => DRAM
# x: variant text
# y: pins_pct
set ylabel "Share of the pins' limit (%)"
set yrange [0:100]
eval bars
