# title: Reads of a table beside a stream, against the size of the table
# caption: Higher is better. While the table stays in L2, the stream alone sets the rate. A line falls where reads of the table start to go to DRAM.
# rows: variant!=fetch stream=commonest => {{variant}}
# x: bytes size => Size of the table
# y: gops_per_s => G reads of the table/s
# mark: $l2_bytes => L2
