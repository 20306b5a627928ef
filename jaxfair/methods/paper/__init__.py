"""Wang, Cheng & Henao's (2023) method, and its other estimators."""
