# title: The rate against the memory saved, when only a part is stored
# caption: What is not stored is derived from the source table, which uses up a part of the saving.
# x: saved_pct => Part of the dataset that is not stored (%)
# y: gops_per_s => G words/s
eval rings
