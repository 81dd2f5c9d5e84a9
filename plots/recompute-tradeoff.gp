# benchmark: recompute
# title: The rate against the memory saved, when only a part is stored
# caption: What is not stored is derived from the source table, which uses up a part of the saving.
# order: 40
# x: saved_pct
# y: gops_per_s
set xlabel "Part of the dataset that is not stored (%)"
set ylabel "G words/s"
eval rings
