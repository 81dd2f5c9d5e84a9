# benchmark: recompute
# section: model
# title: The model's error against the size of the source table
# caption: Above zero, the model overestimates the rate.
# x: cache size => Size of the source table
# y: error_pct => Error (% of the measured rate)
# mark: $l2_bytes => stated L2
# mark: $l3_bytes => stated L3
reach = 1.1 * (y_max > -y_min ? y_max : -y_min)
reach = reach < 12 ? 12 : reach
set yrange [-reach:reach]
set xzeroaxis linetype 1 linecolor rgb faint
eval dots
