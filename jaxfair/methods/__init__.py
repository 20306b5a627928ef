"""The debiasing methods, one a file."""

from jaxfair.methods.base import Method
from jaxfair.methods.mutual_information import MutualInformation
from jaxfair.methods.rejection_sampling import RejectionSampling

METHODS: dict[str, type[Method]] = {
    MutualInformation.name: MutualInformation,
    RejectionSampling.name: RejectionSampling,
}
