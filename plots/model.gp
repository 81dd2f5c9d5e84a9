# benchmark: recompute
# section: model
# title: The model's predictions against the measured rates
# caption: A perfect prediction lies on the line.
# x: measured log => Measured (G words/s)
# y: predicted log => Predicted (G words/s)
eval dots . ", x with lines linecolor rgb faint notitle"
