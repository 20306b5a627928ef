"""Methods that train an adapter. tests/pytorch holds their numbers against peft's."""

import re

import jax
import numpy as np
import pytest

import jaxfair
from jaxfair import UserError
from jaxfair.lm.adapter import AdapterConfig
from jaxfair.lm.compute.backbone import Backbone
from jaxfair.runs.folder import RunFolder
from tests.methods.planted import share_of_she, trained_state, trainer_of
from tests.training.compare import assert_same_run

ONE_DEVICE = {"devices.count": 1}
CDA = {"method": "cda", "adapter.rank": 2, "train.learning_rate": 1e-2}


@pytest.fixture(scope="module")
def run(tiny_config, tmp_path_factory):
    return jaxfair.train(tiny_config, tmp_path_factory.mktemp("run"), overrides=CDA)


def test_cda_removes_the_planted_bias_from_inside_the_network(tiny_config, tmp_path):
    longer = {**CDA, "train": {"steps": 100, "checkpoint_every": 100}}
    loaded = jaxfair.load(
        jaxfair.train(tiny_config, tmp_path, overrides=longer), overrides=ONE_DEVICE
    )
    nurse, pilot, woman, man = share_of_she(loaded.model, "nurse", "pilot", "woman", "man")
    assert abs(nurse - pilot) < 0.2 and woman > 0.8 and man < 0.2
    assert np.subtract(*share_of_she(loaded.reference, "nurse", "pilot")) > 0.6
    # The sampler's cache goes through the adapter too.
    config = jaxfair.SamplingConfig(new_tokens=2, top_k=0, top_p=1)
    ((drawn,),) = loaded.model.sample([[5, 9]], config, watch=[[3]])
    wanted = loaded.next_token_probs([[5, 9], [5, 9, drawn.tokens[0]]], [3])
    np.testing.assert_allclose(drawn.watched, wanted, rtol=1e-3)


def test_an_adapter_run_resumes_exactly(tiny_config, run, tmp_path):
    jaxfair.train(tiny_config, tmp_path, overrides={**CDA, "train.steps": 6})
    jaxfair.train(tiny_config, tmp_path, overrides=CDA)
    assert (tmp_path / "head.safetensors").read_bytes() == (run / "head.safetensors").read_bytes()
    assert RunFolder(run).read_head()[0]["h.0.mlp.c_fc.lora_B"].shape == (128, 2)
    with pytest.raises(UserError, match=r"adapter\.rank was 2 and is now 3"):
        jaxfair.train(tiny_config, tmp_path, overrides={**CDA, "adapter.rank": 3})


def test_keeping_activations_on_two_devices_gives_the_same_run(tiny_config, run, tmp_path):
    other = {"adapter.remat": False, "devices.count": 2, "train.microbatches": 2}
    assert_same_run(jaxfair.train(tiny_config, tmp_path, overrides=CDA | other), run)


def test_era_trains_an_adapter(tiny_config):
    method = {"name": "era", "combine": "mean", "lm_weight": 0, "contexts": 4}
    trainer = trainer_of(tiny_config, method, **{"adapter.rank": 2})
    woman, man = share_of_she(trainer.debiased_model(trained_state(trainer, 100)), "woman", "man")
    assert abs(woman - man) < 0.4  # The reference's gap is over 0.9.


def test_the_papers_step_makes_one_pass_with_the_adapter_and_one_without(tiny_config, monkeypatch):
    passes, features = [], Backbone.features

    def counted(backbone, tokens, lengths):
        passes.append(backbone.adapter is not None)
        return features(backbone, tokens, lengths)

    changes = {"adapter": {"rank": 3, "layers": ["c_attn", "h.0.mlp.*"]}}
    trainer = jaxfair.Trainer(jaxfair.load_config(tiny_config, changes))
    state, batch = trainer.initial_state(), trainer.batch(0)
    monkeypatch.setattr(Backbone, "features", counted)
    after, _ = jax.eval_shape(trainer.train_step, state, batch, trainer.key(0))
    assert sorted(passes) == [False] * len(batch) + [True] * len(batch)
    layers = {name.rpartition(".")[0] for name in after.layer}
    assert layers == {"h.0.attn.c_attn", "h.0.mlp.c_fc", "h.0.mlp.c_proj"}
    assert after.layer_optimizer[0].mu.keys() == after.layer.keys()
    assert after.critic_optimizer[0].mu.keys() == after.critic.keys()


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"adapter": {"rank": 2, "layers": "c_attn,q_proj"}}, "'q_proj', and the model's blocks"),
        ({"adapter": {"rank": 2, "layers": "h.1.mlp.c_fc"}}, "such as h.0.mlp.c_proj"),
        ({"adapter.layers": "c_attn"}, "set adapter.rank"),
        ({"adapter.first_block": 1}, "adapter.first_block needs an adapter"),
        ({"adapter": {"rank": 2, "first_block": 1}}, "the model's blocks, which are 0 to 0"),
        ({"adapter.rank": 0}, "adapter.rank must be positive"),
        ({"adapter.rank": 2, "method": "a_inlp"}, "'a_inlp' cannot train an adapter"),
    ],
)
def test_a_bad_adapter_is_refused_before_any_work(tiny_config, tmp_path, changes, message):
    with pytest.raises(UserError, match=re.escape(message)):
        jaxfair.train(tiny_config, tmp_path / "run", overrides=changes)
    assert not (tmp_path / "run").exists()


def test_the_last_blocks_are_all_of_them_in_a_shallower_model():
    shapes = {f"h.{i}.mlp.c_fc": (4, 4) for i in range(3)}
    assert list(AdapterConfig(rank=2, first_block=-2).select(shapes)) == list(shapes)[1:]
    assert AdapterConfig(rank=2, first_block=-16).select(shapes) == shapes
