# title: Random accesses a second, by the size of one access
# caption: Measured at full occupancy, over the table nearest to 1 GiB. Where bars of one colour are
#   equally high, the further bytes cost nothing.
# order: 30
# rows: variant!=sliced operations=0| written_pct=100| bytes~1G load_pct=max item=4 => {{variant}}
# rows: variant!=sliced operations=0| written_pct=100| bytes~1G load_pct=max item=8 => {{variant}}
# rows: variant!=sliced operations=0| written_pct=100| bytes~1G load_pct=max item=16 => {{variant}}
# rows: variant!=sliced operations=0| written_pct=100| bytes~1G load_pct=max item=32 => {{variant}}
# rows: variant!=sliced operations=0| written_pct=100| bytes~1G load_pct=max item=64 => {{variant}}
# rows: variant!=sliced operations=0| written_pct=100| bytes~1G load_pct=max item=128 => {{variant}}
# rows: variant!=sliced operations=0| written_pct=100| bytes~1G load_pct=max item=256 => {{variant}}
# rows: variant!=sliced operations=0| written_pct=100| bytes~1G load_pct=max item=512 => {{variant}}
# x: item text => Size of one access (bytes)
# y: gops_per_s => G accesses/s
