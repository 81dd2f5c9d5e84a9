# section: compare
# title: The slowest variant of each run
# caption: One dot for each run, in the order given. 100% is the baseline.
# x: run
# y: speed_pct
set xlabel "Run"
set ylabel "Speed (% of the baseline)"
set yrange [*:*]
eval dots
