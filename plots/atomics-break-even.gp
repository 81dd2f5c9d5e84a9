# title: The adds from which a privatised histogram is faster
# caption: Privatise above a line. Below it, clearing and merging a copy for each block costs more than the faster adds save. Worked out from the two rates and from launches with no adds.
# x: targets log => Counters
# y: adds log => Adds in one launch
