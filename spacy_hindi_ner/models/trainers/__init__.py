"""One file for each way of training the model. Each registers a `Trainer` for configs."""
