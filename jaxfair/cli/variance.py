"""Measures the bias, variance and cost of estimators of L_fair against an exact target.

It studies a toy language, or with --run DIR the checkpoints of a run. Any field of the config can
be set with a flag, such as --batch_sizes 8 64; --estimators picks some of its estimators, and
takes a function of your own as package.module:function.
"""

import argparse

TAKES_OVERRIDES = True

_HEADER = " value bias  value MSE       gradient MSE   ratio  cosine    cost"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--config", default="variance", help="a path, or a shipped study's name")
    parser.add_argument("--out", required=True, help="the folder for the tables and the report")


def run(args: argparse.Namespace) -> None:
    from jaxfair.studies.variance import load_study, run_study
    from jaxfair.studies.variance.report import summary

    config = load_study(args.config, args.overrides)
    results = run_study(config, args.out).results
    width = max(len("estimator"), *(len(candidate.name) for candidate in config.estimators))
    for corpus in dict.fromkeys(row["corpus"] for row in results):
        rows = summary(config, results, corpus)
        print(f"{corpus} corpus, checkpoint {rows[0]['checkpoint']}, batch {rows[0]['batch_size']}")
        print("estimator".ljust(width), _HEADER)
        for row in rows:
            print(
                f"{row['estimator']:{width}}  {row['value_bias']:10.3g} {row['value_mse']:10.3g}"
                f" {row['mse']:9.3g} ± {row['mse_se']:<7.2g} {row['relative_mse']:6.2f}"
                f" {row['cosine']:7.3f} {row['relative_flops']:6.1f}×"
            )
        print()
    print(f"wrote results.csv, targets.csv and report.html to {args.out}")
