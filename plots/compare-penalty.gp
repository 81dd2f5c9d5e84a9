# title: What recomputing costs, against the size of the cache
# caption: The stored rate over the recomputed one, with the device full. Below 1, recompute wins.
# x: cache size => Cache
# y: slowdown log => Slowdown (times)
