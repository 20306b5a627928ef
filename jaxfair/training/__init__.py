"""The feature cache, batches, the compiled step, the loop and the devices."""
