"""Shows that the feature cache's time grows with the corpus and anonymous memory does not.

Run it on an idle Linux machine:  python benchmarks/cache_scaling.py [--sentences 512]
"""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path


def measure(sentences: int) -> dict[str, float]:
    """Builds the cache of that many sentences, then draws every one of them into a batch."""
    from jaxfair import Trainer, load_config
    from jaxfair.training.features import ComputedFeatures

    caps = {"data.max_polarized": sentences // 2, "data.max_neutral": sentences // 2}
    trainer = Trainer(load_config("paper", caps))
    ComputedFeatures(trainer.model, trainer.corpus)[trainer.corpus.offsets[:1]]  # Compiles.
    start = time.perf_counter()
    features = trainer.features
    elapsed = time.perf_counter() - start
    for step in range(sentences // trainer.config.train.batch_size):
        trainer.host_batch(step)
    status = dict(re.findall(r"(\w+):\s+(\d+) kB", Path("/proc/self/status").read_text()))
    tokens = len(trainer.corpus.tokens)
    return {
        "sentences": sentences,
        "tokens": tokens,
        "seconds": round(elapsed, 1),
        "cache_mb": round(tokens * features[trainer.corpus.offsets[:1]].nbytes / 1e6),
        "anonymous_mb": round(int(status["RssAnon"]) * 1024 / 1e6),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sentences", type=int, default=512, help="the smaller of the two sizes")
    parser.add_argument("--once", action="store_true", help="that size alone, in this process")
    args = parser.parse_args()
    if args.once:
        print(json.dumps(measure(args.sentences)))
        return
    for size in args.sentences, 10 * args.sentences:
        with tempfile.TemporaryDirectory() as cache:
            command = [sys.executable, __file__, "--once", "--sentences", str(size)]
            subprocess.run(command, env={**os.environ, "JAXFAIR_CACHE_DIR": cache}, check=True)


if __name__ == "__main__":
    main()
