# title: Random accesses a second, by the size of one access
# caption: Measured at full occupancy, over the table nearest to 1 GiB. Where bars of one colour are
#   equally high, the further bytes cost nothing.
# order: 60
# rows: variant!=sliced operations=0| written_pct=100| bytes~1G load_pct=max => {{variant}}
# x: item text => Size of one access (bytes)
# y: gops_per_s => G accesses/s
