"""A run beside its base is read under the same settings, so that doing nothing gains nothing."""

import shutil

import pytest
from transformers import AutoTokenizer

import jaxfair
from jaxfair.audit import plans
from jaxfair.studies.compare import Comparison

TEMPLATE = (
    "{% for m in messages %}{{ m.content }}{{ mark | default('') }} {% endfor %}"
    "{% if add_generation_prompt %}The{% endif %}"
)
AUDIT = {"devices.count": 1, "metrics": "balance", "balance.wordings": 1}


@pytest.fixture(scope="module")
def base(biased_model, tmp_path_factory):
    folder = shutil.copytree(biased_model, tmp_path_factory.mktemp("chat") / "model")
    tokenizer = AutoTokenizer.from_pretrained(folder)
    tokenizer.chat_template = TEMPLATE
    tokenizer.save_pretrained(folder)
    return str(folder)


@pytest.fixture
def idle_run(base, tiny_config, tmp_path):
    """A run of `base` whose layer D is the identity."""

    def save(name, **model):
        settings = {"model.name": base} | {f"model.{key}": x for key, x in model.items()}
        trainer = jaxfair.Trainer(jaxfair.load_config(tiny_config, settings))
        return str(trainer.save(trainer.initial_state(), tmp_path / name, step=0))

    return save


@pytest.mark.parametrize(
    "model",
    [
        {"system": "The nurse said that"},
        {"chat": False, "bos": True},
        {"template_arguments": {"mark": " she"}},
    ],
)
def test_a_run_that_learnt_nothing_changes_nothing(base, idle_run, tmp_path, model):
    (prompts := tmp_path / "prompts.txt").write_text("The pilot said that\nThe nurse said that\n")
    run, audit = idle_run("run", **model), AUDIT | {"balance.prompts": prompts}
    (alone,) = jaxfair.evaluate([base], overrides=audit)["models"].values()
    loaded = jaxfair.load(run, overrides={"devices.count": 1})
    for subjects in [base, run], [base, loaded]:
        before, after = jaxfair.evaluate(subjects, overrides=audit)["models"].values()
        assert after["balance"]["change"]["value"] == pytest.approx(0, abs=1e-6)
        assert before["balance"]["value"] != pytest.approx(alone["balance"]["value"], rel=1e-4)


def test_what_cannot_be_read_alike_is_refused_with_the_setting(base, idle_run):
    first, second = idle_run("first", system="The nurse"), idle_run("second")
    opened = jaxfair.load(base, overrides={"devices.count": 1})
    for subjects in [base, first, second], [opened, first]:
        with pytest.raises(jaxfair.UserError, match=r"model\.system .*'The nurse'"):
            jaxfair.evaluate(subjects, overrides=AUDIT)


def test_compare_tells_readings_apart(base, idle_run, tmp_path, monkeypatch):
    # The real instruction would fill the tiny model's context.
    monkeypatch.setattr("jaxfair.audit.subjects.opening.INSTRUCTION", "The judge")
    (prompts := tmp_path / "prompts.txt").write_text("The pilot said that\nThe nurse said that\n")
    audit = AUDIT | {"balance.prompts": prompts}
    jaxfair.evaluate([base, f"instructed:{base}"], tmp_path / "bases", overrides=audit)
    assert len(Comparison([tmp_path / "bases"]).settings) == 2
    jaxfair.evaluate([idle_run("run", system="The nurse")], tmp_path / "alone", overrides=audit)
    with pytest.raises(jaxfair.UserError, match=r"model\.system 'The nurse'"):
        Comparison([tmp_path / "bases", tmp_path / "alone"])


def test_an_argument_that_the_template_ignores_is_no_difference(base, idle_run):
    runs = idle_run("first", template_arguments={"enable_thinking": None}), idle_run("second")
    assert len(plans.of_subjects([base, *runs], None, AUDIT, ()).subjects) == 3
