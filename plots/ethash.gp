# benchmark: ethash
# title: Ethash's rate, beside what random reads allow
# caption: A prediction is the rate of random reads over a table of that size, divided by the reads in a hash. The table is the dataset for full, and the cache for light.
# x: bytes size
# y: mhashes_per_s log
set xlabel "Size of the table that is read"
set ylabel "Rate (MH/s)"
eval lines
