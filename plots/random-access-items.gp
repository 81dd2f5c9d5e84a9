# benchmark: random-access
# title: Random accesses a second, by the size of one access
# caption: The device is full{{#bytes}}, and the table has {{bytes|size}}{{/bytes}}. Where a line is level, the
#   further bytes come free.
# order: 30
# rows: bytes~1G load_pct=max => {{variant}}
# x: item size
# y: gops_per_s
set xlabel "Size of one access"
set ylabel "G accesses/s"
eval lines
