"""Folds D into the output matrix: E D(f) = E (I + W2 W1) f."""

import logging

import numpy as np
from jaxtyping import Float
from scipy.special import log_softmax

from jaxfair.lm.layer import LayerConfig
from jaxfair.lm.transformer import Transformer

# Half of the 1e-3 that an export promises. The rest is for the backbone's own rounding.
_TOLERANCE = 5e-4
_PROBE = "The nurse said that he would be late, and (as in 1984) nobody minded!\n\nWhy? She knew."

logger = logging.getLogger(__name__)


def fold(
    model: Transformer, layer: LayerConfig, params: dict[str, np.ndarray]
) -> Float[np.ndarray, "vocabulary width"] | None:
    """The output matrix that does D's work as well as its own, or None if there is none.

    GPT-2 ends in a LayerNorm, f = γz + β with Σz = 0, so Σ f/γ is a constant and a matrix can add
    D's bias. If that constant is near zero the fold magnifies rounding, so it is kept only if every
    log-probability of a probe text is within 5e-4. An RMSNorm has no such constant.
    """
    if not layer.is_linear:
        part = "LayerNorm" if layer.norm else layer.activation
        logger.info("D has a %s, so it does not fold into the output matrix", part)
        return None
    matrix = np.asarray(model.output_embeddings, np.float64)
    params = {name: value.astype(np.float64) for name, value in params.items()}
    folded = matrix + matrix @ params["w2"] @ params["w1"]
    offsets = matrix @ (params["w2"] @ params["b1"] + params["b2"]) if layer.bias else np.zeros(1)
    if not offsets.any():
        return folded.astype(np.float32)

    if (unit := _unit(model)) is not None:
        # A softmax ignores the mean offset, which would only add to the rounding.
        affine = (folded + np.outer(offsets - offsets.mean(), unit)).astype(np.float32)
        features = _probe_features(model)
        exact = log_softmax(features @ folded.T + offsets, axis=1)
        rounded = log_softmax((features @ affine.T).astype(np.float64), axis=1)
        if np.abs(rounded - exact).max() <= _TOLERANCE:
            return affine
    logger.info("D has a bias, and this model's final norm gives no exact way to fold it")
    return None


def _unit(model: Transformer) -> Float[np.ndarray, " width"] | None:
    """A vector u with u·f = 1 for every f, which lets a matrix add a bias.

    A LayerNorm gives f = γz + β with Σz = 0, so Σ f/γ is the constant Σ β/γ. An RMSNorm has no such
    constant. A tiny γ, or a constant near zero, magnifies rounding: the caller checks the result.
    """
    if (norm := model.backbone.params.get("ln_f")) is None:
        return None
    gamma, beta = (np.asarray(norm[name], np.float64) for name in ("scale", "bias"))
    # Where γ is zero, f is itself the constant β.
    direction = 1 / gamma if gamma.all() else np.where(gamma == 0, beta, 0)
    return direction / constant if (constant := direction @ beta) else None


def _probe_features(model: Transformer) -> Float[np.ndarray, "tokens width"]:
    return model.features([model.tokenizer.encode([_PROBE])[0][: model.tokenizer.context]])[0]
