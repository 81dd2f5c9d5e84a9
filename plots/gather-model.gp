# title: The predicted rates of sum against the measured ones
# caption: A perfect prediction lies on the line.
# order: 60
# x: measured log => Measured (G rows/s)
# y: predicted log => Predicted (G rows/s)
eval dots . ", x with lines linecolor rgb faint notitle"
