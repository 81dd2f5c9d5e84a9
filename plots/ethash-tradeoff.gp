# title: Ethash's rate against the memory saved, when only a part is stored
# caption: The left end is full, and the right end is light. The source table is needed besides.
# x: saved_pct => Part of the dataset that is not stored (%)
# y: mhashes_per_s log => Rate (MH/s)
eval rings
