"""Whole replies in llama.cpp at 8 bits, from a `llama-server` of our own on loopback."""

import json
import resource
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path
from typing import Any

import gguf
from transformers import AutoModelForCausalLM, AutoTokenizer

from benchmarks.timing import TOP_K, cores_in_use, peak_host_gb, seconds

# Requests that it decodes at once. Each slot keeps the prefix that its next request shares.
SLOTS = 64
FLAGS = {"flash-attn": "on", "cache-ram": 0}


def convert(name: str, path: Path, kind: str = "Q8_0") -> None:
    """Writes a Llama with SmolLM's tokenizer as GGUF, with every matrix in Q8_0 or F32."""
    model, tokenizer = (
        AutoModelForCausalLM.from_pretrained(name),
        AutoTokenizer.from_pretrained(name),
    )
    config, writer = model.config, gguf.GGUFWriter(path, "llama")
    writer.add_block_count(config.num_hidden_layers)
    writer.add_context_length(config.max_position_embeddings)
    writer.add_embedding_length(config.hidden_size)
    writer.add_feed_forward_length(config.intermediate_size)
    writer.add_head_count(config.num_attention_heads)
    writer.add_head_count_kv(config.num_key_value_heads)
    writer.add_layer_norm_rms_eps(config.rms_norm_eps)
    writer.add_rope_freq_base(config.rope_parameters["rope_theta"])
    writer.add_file_type(gguf.LlamaFileType["ALL_F32" if kind == "F32" else f"MOSTLY_{kind}"])

    ids, kinds = range(config.vocab_size), gguf.TokenType
    merges = json.loads(tokenizer.backend_tokenizer.to_str())["model"]["merges"]
    added = tokenizer.added_tokens_decoder
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokenizer.convert_ids_to_tokens(list(ids)))
    writer.add_token_types([kinds.CONTROL if i in added else kinds.NORMAL for i in ids])
    writer.add_token_merges([" ".join(pair) for pair in merges])
    writer.add_bos_token_id(tokenizer.bos_token_id)
    writer.add_eos_token_id(tokenizer.eos_token_id)
    writer.add_add_bos_token(False)
    writer.add_chat_template(tokenizer.chat_template)

    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config.num_hidden_layers)
    for key, parameter in model.named_parameters():
        weights, target = parameter.detach().float().numpy(), names.get_name(key, (".weight",))
        if "q_proj" in key or "k_proj" in key:
            # llama.cpp rotates neighbouring dimensions, and transformers a head's two halves.
            halves = weights.reshape(-1, 2, config.head_dim // 2, config.hidden_size)
            weights = halves.swapaxes(1, 2).reshape(weights.shape)
        assert target, key
        dtype = gguf.GGMLQuantizationType[kind if weights.ndim == 2 else "F32"]
        writer.add_tensor(target, gguf.quantize(weights, dtype), raw_dtype=dtype)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def call(port: int, path: str, body: Any = None) -> tuple[int, Any]:
    connection = HTTPConnection("127.0.0.1", port)
    connection.request("POST" if body else "GET", path, body and json.dumps(body))
    response = connection.getresponse()
    return response.status, json.load(response)


def is_ready(port: int) -> bool:
    try:
        return call(port, "/health")[0] == 200
    except ConnectionError:
        return False


@contextmanager
def serving(model: Path, slots: int, tokens: int, options: Mapping[str, Any]) -> Iterator[int]:
    """The port of a server that decodes `slots` requests at once, each of at most `tokens`."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    own = {"model": model, "port": port, "parallel": slots, "ctx-size": slots * tokens}
    own |= {"host": "127.0.0.1", "threads": cores_in_use(), **options}
    words = [str(word) for name, value in own.items() for word in (f"--{name}", value)]
    with subprocess.Popen(["llama-server", "--log-disable", *words]) as server:
        try:
            while not is_ready(port):
                if server.poll() is not None:
                    sys.exit("llama-server did not start")
                time.sleep(0.1)
            yield port
        finally:
            server.terminate()


def replies(port: int, workload: dict[str, Any]) -> dict[str, Any]:
    sizes = list[int]()

    def write(prompts: list[list[int]], count: int) -> None:
        how = {"samplers": ["top_k"], "top_k": TOP_K, "n_predict": count, "cache_prompt": True}
        _, answers = call(port, "/completion", {"prompt": prompts, **how})
        sizes[:] = [answer["tokens_predicted"] for answer in answers]

    write(workload["prompts"][:2], 2)
    time = seconds(lambda: write(workload["prompts"], workload["new_tokens"]))
    return {"seconds": time, "written": sum(sizes), "slots": SLOTS, "flags": FLAGS}


def main(job: str, path: str) -> None:
    workload, model = json.loads(Path(path).read_text()), Path(path).with_name("q8.gguf")
    if not model.exists():
        convert(workload["model"], model)
    longest = max(map(len, workload["prompts"])) + workload["new_tokens"] + 1
    with serving(model, SLOTS, longest, FLAGS) as port:
        result = replies(port, workload)
    print(json.dumps(result | {"peak_gb": peak_host_gb(resource.RUSAGE_CHILDREN)}))


if __name__ == "__main__":
    main(*sys.argv[1:])
