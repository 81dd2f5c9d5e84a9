# title: Ethash's rate, beside what random reads allow
# caption: A ring is a measured rate. A line is its prediction: the rate of random reads over a
#   table of that size, divided by the reads in a hash. The table is the dataset for full,
#   and the source table for light.
# x: bytes size => Size of the table that is read
# y: mhashes_per_s log => Rate (MH/s)
do for [i = 1:series_count] { hue[i] = strstrt(label[i], "full") ? 1 : 2 }
eval rings
