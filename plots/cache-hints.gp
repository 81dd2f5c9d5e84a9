# benchmark: cache-hints
# title: Reads of a table beside a stream, against the size of the table
# caption: Higher is better. While the table stays in L2, the stream alone sets the rate. A line falls where reads of the table start to go to DRAM.
# order: 10
# rows: variant!=fetch stream=commonest => {{variant}}
# x: bytes size
# y: gops_per_s
# mark: $l2_bytes => L2
set xlabel "Size of the table"
set ylabel "G reads of the table/s"
eval lines
