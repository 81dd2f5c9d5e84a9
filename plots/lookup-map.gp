# title: Which way wins: the best table's rate divided by that of computing
# caption: Each cell is the best table's rate over the computed one. A table wins in orange cells,
#   above 1, and computing in blue ones. An empty cell was not measured.
# order: 10
# x: function text => Function
# y: entries size => Size of the table
# z: gops_per_s log
set cbrange [1 / 128.:128]
set palette defined (-7 "#3d95cf", -0.07 "#cfe8f8", 0 "#ffffff", 0.07 "#fdf0dc", 7 "#e8802f")
unset colorbox
ratio(z) = sprintf(z < 9.95 ? "%.2g" : "%.0f", z)
eval heat . ", $points using 1:2:(ratio($3)) with labels font ',12' textcolor rgb ink"
