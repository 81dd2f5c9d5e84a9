# title: Where recompute wins, as the model predicts it
# caption: Each cell is the stored rate over the recomputed one.
#   Recompute wins in blue cells, ties in white ones, and is that many times slower in orange ones.
# order: 10
# x: cache size => Size of the source table
# y: depth log => Depth (reads for each word)
# z: slowdown log
# White is a tie, within 5% or 0.0704 of a doubling. The others stay light enough for dark numbers.
set cbrange [1 / 32.:32]
set palette defined (-5 "#3d95cf", -2 "#56b4e9", -0.0705 "#cfe8f8", -0.0704 "#ffffff", \
    0.0704 "#ffffff", 0.0705 "#fdf0dc", 5 "#e8802f")
unset colorbox
figure(z) = sprintf(z < 0.995 ? "%.2f" : z < 9.95 ? "%.1f" : "%.0f", z)
eval heat . ", $points using 1:2:(figure($3)) with labels font ',12' textcolor rgb ink"
