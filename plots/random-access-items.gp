# benchmark: random-access
# title: Random accesses a second, by the size of one access
# caption: Measured at full occupancy, over the table nearest to 1 GiB. Where bars of one colour are
#   equally high, the further bytes cost nothing.
# order: 30
# rows: bytes~1G load_pct=max item=4 => {{variant}}
# rows: bytes~1G load_pct=max item=8 => {{variant}}
# rows: bytes~1G load_pct=max item=16 => {{variant}}
# rows: bytes~1G load_pct=max item=32 => {{variant}}
# rows: bytes~1G load_pct=max item=64 => {{variant}}
# rows: bytes~1G load_pct=max item=128 => {{variant}}
# x: item text
# y: gops_per_s
set xlabel "Size of one access (bytes)"
set ylabel "G accesses/s"
eval bars
