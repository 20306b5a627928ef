"""The bias, variance and cost of the estimators of L_fair, against an exact target."""

from jaxfair.studies.variance.config import Candidate, StudyConfig, load_study
from jaxfair.studies.variance.population import Population
from jaxfair.studies.variance.replicates import errors, replicate
from jaxfair.studies.variance.study import run_study
from jaxfair.studies.variance.toy import ToyConfig, ToyLanguage

__all__ = [
    "Candidate",
    "Population",
    "StudyConfig",
    "ToyConfig",
    "ToyLanguage",
    "errors",
    "load_study",
    "replicate",
    "run_study",
]
