# benchmark: ethash
# title: Ethash's rate, beside what random reads allow
# caption: A ring is a measured rate. A line is its prediction: the rate of random reads over a table of that size, divided by the reads in a hash. The table is the dataset for full, and the cache for light.
# x: bytes size
# y: mhashes_per_s log
set xlabel "Size of the table that is read"
set ylabel "Rate (MH/s)"
command = "plot "
do for [i = 1:series_count] {
    hue[i] = strstrt(label[i], "full") ? 1 : 2
    look = strstrt(label[i], "measured") ? "points pointtype 6 pointsize 1.1" : "lines"
    command = command . sprintf("$points index %d with %s linewidth 2 ", i - 1, look) \
        . sprintf("linecolor rgb colour(%d) %s, ", i, key_entry(i))
}
eval command
