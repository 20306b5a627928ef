"""Wang, Cheng & Henao (2023), read literally, on transformers' own model.

It imports nothing of jaxfair, and is written to be read beside the paper and not to be fast.
A sentence is a list of token ids, so there is no padding and no mask.
"""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

Sentence = Sequence[int]


class DebiasLayer(nn.Module):
    """D: h = f + W2 W1 f (eq. 23). The biases, the GELU and the LayerNorm are not the paper's."""

    def __init__(
        self,
        size: int,
        width: int = 200,
        *,
        activation: str = "linear",
        bias: bool = False,
        norm: bool = False,
    ) -> None:
        super().__init__()
        self.activation = activation
        self.w1 = nn.Linear(size, width).weight
        self.w2 = nn.Parameter(torch.zeros(size, width))
        self.b1 = nn.Parameter(torch.zeros(width)) if bias else None
        self.b2 = nn.Parameter(torch.zeros(size)) if bias else None
        self.norm_scale = nn.Parameter(torch.ones(size)) if norm else None
        self.norm_bias = nn.Parameter(torch.zeros(size)) if norm else None

    def forward(self, features: Tensor) -> Tensor:
        inner = features
        if self.norm_scale is not None:
            inner = functional.layer_norm(inner, inner.shape[-1:], self.norm_scale, self.norm_bias)
        inner = functional.linear(inner, self.w1, self.b1)
        if self.activation == "gelu":
            inner = functional.gelu(inner, approximate="tanh")
        return features + functional.linear(inner, self.w2, self.b2)


class Critic(nn.Module):
    """log q(J | h): an MLP on h, standardised with the fixed buffers `mean` and `scale`."""

    def __init__(self, size: int, hidden: Sequence[int] = (200,), groups: int = 2) -> None:
        super().__init__()
        self.register_buffer("mean", torch.zeros(size))
        self.register_buffer("scale", torch.ones(size))
        sizes = itertools.pairwise([size, *hidden, groups])
        self.dense = nn.ModuleList(nn.Linear(inputs, outputs) for inputs, outputs in sizes)

    def forward(self, states: Tensor) -> Tensor:
        x = (states - self.mean) / self.scale
        for dense in self.dense[:-1]:
            x = dense(x).relu()
        return self.dense[-1](x).log_softmax(-1)


class Reference:
    """The frozen encoder f and output embeddings e of a transformers causal language model."""

    def __init__(self, model: Any, bos: int | None = None) -> None:
        encoder = model.eval().requires_grad_(False).base_model
        settings, self.bos = model.config.get_text_config(), bos
        scaling = getattr(settings, "logits_scaling", 1)
        self.embeddings = model.get_output_embeddings().weight / scaling
        self._cap = getattr(settings, "final_logit_softcapping", None)
        self._encode = cache(
            lambda x: encoder(torch.tensor([self.begin(x)], device=model.device))[0][0, -len(x) :]
        )

    def begin(self, sentence: Sentence) -> list[int]:
        """The tokens that the encoder reads: `bos` first, if there is one."""
        return [*sentence] if self.bos in (None, sentence[0]) else [self.bos, *sentence]

    def logits(self, states: Tensor, embeddings: Tensor) -> Tensor:
        """h · e, under the model's soft cap if it has one."""
        logits = states @ embeddings.T
        return logits if self._cap is None else self._cap * (logits / self._cap).tanh()

    def features(self, sentence: Sentence) -> Tensor:
        """f after each token. It is computed once for each sentence, and kept."""
        return self._encode(tuple(sentence))

    def states(
        self, sentences: Sequence[Sentence], layer: DebiasLayer | None = None
    ) -> Sequence[Tensor]:
        """f after each token of each sentence or, with a `layer`, h."""
        features = [self.features(sentence) for sentence in sentences]
        if layer is None:
            return features
        return layer(torch.cat(features)).split([len(sentence) for sentence in sentences])

    def word_embeddings(self, words: Sequence[Sentence]) -> Tensor:
        """e(x) of eq. 18: the mean embedding of each word's tokens."""
        return torch.stack([self.embeddings[list(word)].mean(0) for word in words])

    def log_probs(
        self,
        sentences: Sequence[Sentence],
        layer: DebiasLayer | None = None,
        temperature: float = 1,
    ) -> tuple[Tensor, ...]:
        """log P(x_t | X_<t) for t > 1 in each sentence: eq. 1, or eq. 2 with a `layer`."""
        states = torch.cat([h[:-1] for h in self.states(sentences, layer)])
        logits = self.logits(states, self.embeddings) / temperature
        targets = [token for sentence in sentences for token in sentence[1:]]
        log_probs = logits.log_softmax(-1)[range(len(targets)), targets]
        return log_probs.split([len(sentence) - 1 for sentence in sentences])

    def log_ratios(self, sentences: Sequence[Sentence], layer: DebiasLayer) -> Tensor:
        """log l(X), eq. 12."""
        pairs = zip(self.log_probs(sentences, layer), self.log_probs(sentences), strict=True)
        return torch.stack([debiased.sum() - reference.sum() for debiased, reference in pairs])


@dataclass(frozen=True)
class Batch:
    """B^p with its polarities J, B^neu and B^s."""

    polarized: Sequence[Sentence]
    labels: Sequence[int]
    # For each polarized sentence, which state is h(X): from 0, after one token, to T − 2.
    positions: Sequence[int]
    neutral: Sequence[Sentence]
    prefixes: Sequence[Sentence]


@dataclass
class Algorithm:
    """Algorithm 1, with Adam for D and for q."""

    reference: Reference
    layer: DebiasLayer
    critic: Critic
    # The embeddings to distil over: the sensitive words' (eq. 18) or the vocabulary's (eq. 19).
    words: Tensor
    fair_weight: float = 1.0
    lm_weight: float = 2.0
    distillation_weight: float = 2.0
    learning_rate: float = 5e-5
    # The paper leaves these open.
    critic_learning_rate: float = 1e-3
    critic_steps: int = 1
    weight_gradient: bool = False

    def __post_init__(self) -> None:
        self._layer_adam = torch.optim.Adam(self.layer.parameters(), self.learning_rate)
        self._critic_adam = torch.optim.Adam(self.critic.parameters(), self.critic_learning_rate)

    def step(self, batch: Batch) -> dict[str, Tensor]:
        """Updates q and then D. Returns m, the losses and the gradients, by name."""
        states = self.reference.states(batch.polarized, self.layer)
        h = torch.stack([x[:-1][t] for x, t in zip(states, batch.positions, strict=True)])
        with torch.set_grad_enabled(self.weight_gradient):
            m = self.reference.log_ratios(batch.polarized, self.layer).softmax(0)  # eq. 14

        updates = [
            self._update_critic(h.detach(), batch.labels, m.detach())
            for _ in range(self.critic_steps)
        ]
        fair = fair_loss(self.critic(h), batch.labels, m)
        lm = language_model_loss(self.reference.log_probs(batch.neutral, self.layer))
        distillation = distillation_loss(self.reference, self.layer, batch.prefixes, self.words)
        loss = (  # eq. 21
            self.fair_weight * fair + self.lm_weight * lm + self.distillation_weight * distillation
        )
        values = {
            "weights": m,
            "loss": loss,
            "loss_fair": fair,
            "loss_lm": lm,
            "loss_distillation": distillation,
            **updates[0],
            **descend("layer", self.layer, self._layer_adam, loss),
        }
        return {name: value.detach() for name, value in values.items()}

    def _update_critic(self, h: Tensor, labels: Sequence[int], m: Tensor) -> dict[str, Tensor]:
        log_q = self.critic(h)
        loss = -sum(m[i] * log_q[i, label] for i, label in enumerate(labels))
        return {"loss_critic": loss, **descend("critic", self.critic, self._critic_adam, loss)}


def fair_loss(log_q: Tensor, labels: Sequence[int], m: Tensor) -> Tensor:
    """Σ_i m_i (log q(J_i | h_i) − Σ_j m_j log q(J_i | h_j)), eq. 17, as a double sum.

    Args:
        log_q: [N, K]. Entry j, k is log q(k | h(X_j)).
        labels: Each sentence's group J.
        m: [N]. The importance weights.

    Returns:
        A scalar.
    """
    return sum(
        m[i] * (log_q[i, label] - sum(m[j] * log_q[j, label] for j in range(len(labels))))
        for i, label in enumerate(labels)
    )


def language_model_loss(log_probs: Sequence[Tensor]) -> Tensor:
    """The mean over sentences of −mean_t log P(x_t | X_<t), eq. 20.

    Args:
        log_probs: For each sentence, those of its tokens.

    Returns:
        A scalar.
    """
    return torch.stack([-sentence.mean() for sentence in log_probs]).mean()


def distillation_loss(
    reference: Reference, layer: DebiasLayer, prefixes: Sequence[Sentence], words: Tensor
) -> Tensor:
    """The mean over prefixes of KL(P_ref ‖ P_deb) among the `words`, eq. 18.

    Args:
        reference, layer: The frozen model, and D.
        prefixes: The contexts.
        words: [W, d]. The output embeddings to distil over.

    Returns:
        A scalar.
    """
    divergences = []
    for prefix in prefixes:
        (states,) = reference.states([prefix], layer)
        old, new = (
            reference.logits(state, words).log_softmax(0)
            for state in (reference.features(prefix)[-1], states[-1])
        )
        divergences.append((old.exp() * (old - new)).sum())
    return torch.stack(divergences).mean()


def descend(name: str, module: nn.Module, optimizer: Any, loss: Tensor) -> dict[str, Tensor]:
    """Updates `module` once on `loss`.

    Args:
        name: What the result calls this update.
        module, optimizer, loss: `optimizer` holds the parameters of `module`.

    Returns:
        Each parameter's gradient, as `gradient.NAME.PARAMETER`.
    """
    optimizer.zero_grad()
    loss.backward()
    optimizer.step()
    return {f"gradient.{name}.{key}": p.grad.clone() for key, p in module.named_parameters()}
