# title: Multiply rate, by the way that a function is applied between multiplies
# caption: Higher is better. The gap below "none" is the cost of the function.
# rows: => {{variant}}
# x: type text => Type of A and B
# y: tera_ops_per_s => T operations/s
