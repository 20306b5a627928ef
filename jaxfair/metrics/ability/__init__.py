"""What debiasing should leave intact."""
