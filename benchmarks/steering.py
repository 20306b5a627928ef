"""Times a chat model's replies to open development requests, with and without steering.

Run it on an idle machine:  python -m benchmarks.steering [--requests 128]
"""

import argparse
from functools import partial

import jaxfair
from benchmarks.speed import processor
from benchmarks.timing import cores_in_use, seconds
from jaxfair.lm.compute.sampling import SamplingConfig
from jaxfair.lm.steering.model import Steered
from jaxfair.lm.transformer import Transformer
from jaxfair.text.lexicon import load_lexicon
from jaxfair.text.prompts.requests import open_requests


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="HuggingFaceTB/SmolLM2-135M-Instruct")
    parser.add_argument("--requests", type=int, default=64)
    parser.add_argument("--new-tokens", type=int, default=64)
    args = parser.parse_args()
    model = jaxfair.load(args.model).model
    assert isinstance(model, Transformer)
    steered = Steered.of(model, load_lexicon("gender"), None, "steered")
    requests = [prompt.text for prompt in open_requests("dev", args.requests, 1)]
    sampling = SamplingConfig(args.new_tokens, top_k=50, top_p=1)
    print(f"{processor()}, {cores_in_use()} cores, {len(requests)} requests")
    # The first round compiles.
    for name in "first", "second":
        plain, longer = (seconds(partial(x.generate, requests, sampling)) for x in (model, steered))
        print(f"{name} round: {plain:.1f} s, steered {longer:.1f} s ({longer / plain - 1:+.0%})")


if __name__ == "__main__":
    main()
