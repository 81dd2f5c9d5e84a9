# title: The slowest variant of each run
# caption: One dot for each run, in the order given. 100% is the baseline, and a letter names a run that is shown below.
# x: run => Run
# y: speed_pct => Speed (% of the baseline)
set yrange [y_min - 2:y_max + 2]
eval dots
