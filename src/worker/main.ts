// The worker's entry point.
