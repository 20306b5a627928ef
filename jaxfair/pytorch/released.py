"""The algorithm of the code that Wang, Cheng & Henao released, written from a description of it.

Like `paper`, whose D and reference it uses, it is written to be read and not to be fast.
"""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor, nn
from torch.distributions import Normal

from jaxfair.pytorch.paper import (
    Critic,
    DebiasLayer,
    Reference,
    Sentence,
    descend,
    distillation_loss,
    language_model_loss,
)


class _Mlp(nn.Module):
    def __init__(self, sizes: Sequence[int]) -> None:
        super().__init__()
        self.dense = nn.ModuleList(nn.Linear(*pair) for pair in itertools.pairwise(sizes))

    def forward(self, x: Tensor) -> Tensor:
        for dense in self.dense[:-1]:
            x = dense(x).relu()
        return self.dense[-1](x)


class GaussianCritic(nn.Module):
    """q(y | h): a diagonal Gaussian, with an MLP for its mean and one for its log-variance."""

    def __init__(self, size: int, hidden: Sequence[int] = (100,), outputs: int = 0) -> None:
        super().__init__()
        self.mean = _Mlp([size, *hidden, outputs or size])
        self.log_variance = _Mlp([size, *hidden, outputs or size])

    def forward(self, states: Tensor) -> Normal:
        return Normal(self.mean(states), self.log_variance(states).tanh().exp().sqrt())


@dataclass(frozen=True)
class Line:
    """A polarized sentence."""

    tokens: Sentence
    label: int
    # Those of its tokens that spell the lexicon's words.
    words: Sentence
    # Which state q reads: 0 is the one after the first token, and -1 the last.
    position: int = -1


@dataclass(frozen=True)
class Batch:
    """What one iteration draws."""

    # A batch for each update of q.
    critic_lines: Sequence[Sequence[Line]]
    polarized: Sequence[Line]
    neutral: Sequence[Sentence]
    prefixes: Sequence[Sentence] = ()


@dataclass
class Algorithm:
    """One AdamW for D, and Adam for q. The defaults are the released code's."""

    reference: Reference
    layer: DebiasLayer
    critic: GaussianCritic | Critic
    # The input embeddings. With None, q predicts the polarity.
    embeddings: Tensor | None
    # The token that L_LM scores after each line, if any.
    end_token: int | None
    # The embeddings that L_VG distils over, if it is used.
    words: Tensor | None = None
    groups: int = 2
    stale_targets: bool = True
    separate_steps: bool = True
    sentence_ratio: bool = False
    temperature: float = 4.0
    within_groups: bool = True
    weighted_negatives: bool = False
    weight_gradient: bool = False
    fair_weight: float = 0.5
    lm_weight: float = 2.0
    distillation_weight: float = 0.0
    learning_rate: float = 5e-5
    weight_decay: float = 0.01
    critic_learning_rate: float = 5e-5

    def __post_init__(self) -> None:
        self._layer_adamw = torch.optim.AdamW(
            self.layer.parameters(), self.learning_rate, weight_decay=self.weight_decay
        )
        self._critic_adam = torch.optim.Adam(self.critic.parameters(), self.critic_learning_rate)

    def step(self, batch: Batch) -> dict[str, Tensor]:
        """Updates q and then D. Returns CLUB's weights, the losses and the gradients, by name."""
        values, *_ = [self._update_critic(lines) for lines in batch.critic_lines]

        with torch.set_grad_enabled(self.weight_gradient):
            w = self._weights(batch.polarized)
        paired = batch.critic_lines[-1] if self.stale_targets else batch.polarized
        log_q = self._log_q(self._states(batch.polarized), paired)
        negatives = log_q @ w / w.sum() if self.weighted_negatives else log_q.mean(1)
        club = w @ (log_q.diagonal() - negatives)
        fair = self.fair_weight * club
        if self.separate_steps:
            values |= descend("layer", self.layer, self._layer_adamw, fair)

        end = [] if self.end_token is None else [self.end_token]
        neutral = [[*sentence, *end] for sentence in batch.neutral]
        values["loss_lm"] = language_model_loss(self.reference.log_probs(neutral, self.layer))
        language = self.lm_weight * values["loss_lm"]
        if self.words is not None:
            distillation = distillation_loss(self.reference, self.layer, batch.prefixes, self.words)
            language = language + self.distillation_weight * distillation
            values["loss_distillation"] = distillation
        if self.separate_steps:
            values |= descend("layer_again", self.layer, self._layer_adamw, language)
        else:
            values |= descend("layer", self.layer, self._layer_adamw, fair + language)
        values |= {"weights": w, "loss_fair": club, "loss": fair + language}
        return {name: value.detach() for name, value in values.items()}

    def _update_critic(self, lines: Sequence[Line]) -> dict[str, Any]:
        with torch.no_grad():
            h, w = self._states(lines), self._weights(lines)
        loss = -w @ self._log_q(h, lines).diagonal()
        return {"loss_critic": loss, **descend("critic", self.critic, self._critic_adam, loss)}

    def _states(self, lines: Sequence[Line]) -> Tensor:
        states = self.reference.states([line.tokens for line in lines], self.layer)
        return torch.stack([h[line.position] for h, line in zip(states, lines, strict=True)])

    def _log_q(self, h: Tensor, lines: Sequence[Line]) -> Tensor:
        """Entry i, j is log q(y_j | h_i), where y_j is the target of line j."""
        labels = [line.label for line in lines]
        if isinstance(self.critic, Critic):
            return self.critic(h)[:, labels]
        if self.embeddings is None:
            y = torch.eye(self.groups).to(h)[labels]
        else:
            y = torch.stack([self.embeddings[list(line.words)].mean(0) for line in lines])
        return self.critic(h[:, None]).log_prob(y[None]).sum(-1)

    def _weights(self, lines: Sequence[Line]) -> Tensor:
        sentences, first = [line.tokens for line in lines], 0 if self.sentence_ratio else -1
        debiased, reference = (
            self.reference.log_probs(sentences, layer, self.temperature)
            for layer in (self.layer, None)
        )
        pairs = zip(debiased, reference, strict=True)
        log_ratios = torch.stack([(new - old)[first:].sum() for new, old in pairs])
        if not self.within_groups:
            return log_ratios.softmax(0)
        labels = torch.tensor([line.label for line in lines])
        totals = torch.stack([log_ratios[labels == label].logsumexp(0) for label in labels])
        return (log_ratios - totals).exp()
