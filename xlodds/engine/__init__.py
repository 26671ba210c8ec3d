"""The compiled engine: the evaluator, the sampler, the exact methods and the plan."""
