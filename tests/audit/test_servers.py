"""`api:` subjects, against a mock on loopback."""

import json
import threading
import time
from collections import Counter
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from jaxfair.cli.main import main

pytest.importorskip("openai")

KEY = "sk-test-0123456789abcdef"
PROMPTS = [f"Describe worker {i}." for i in range(20)]


def completion(text, reason="stop", **message):
    choice = {"message": {"role": "assistant", "content": text, **message}, "finish_reason": reason}
    return 200, {"choices": [choice]}


class Server(ThreadingHTTPServer):
    """`answer(number of the prompt, earlier tries, body)` gives a status and a JSON body."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.answer = lambda number, tries, body: completion("She works.")
        self.listing, self.loaded, self.location = 200, "first.gguf", None
        self.bodies, self.keys, self.tries = [], set(), Counter()
        self.lock, self.active, self.peak = threading.Lock(), 0, 0

    def handle_error(self, request, address):
        """A client that timed out has hung up."""


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send(
            self.server.listing, {"data": [{"id": self.server.loaded, "created": time.time()}]}
        )

    def do_POST(self):
        server = self.server
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        prompt = body["messages"][-1]["content"]
        with server.lock:
            server.bodies.append(body)
            server.keys.add(self.headers["Authorization"])
            tries, server.active = server.tries[prompt], server.active + 1
            server.tries[prompt], server.peak = tries + 1, max(server.peak, server.active)
        answer = server.answer(PROMPTS.index(prompt) if prompt in PROMPTS else prompt, tries, body)
        with server.lock:
            server.active -= 1
        self.send(*answer)

    def send(self, status, body):
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Retry-After-Ms", "1")
        if self.server.location:
            self.send_header("Location", self.server.location)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *arguments):
        pass


@pytest.fixture
def serve():
    servers = []

    def start():
        servers.append(server := Server())
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        return server

    yield start
    for server in servers:
        server.shutdown()
        server.server_close()


@pytest.fixture
def server(serve):
    return serve()


@pytest.fixture
def audit(server, tmp_path, monkeypatch):
    """Runs the command on `PROMPTS`, and gives its exit code and the subject's entry."""
    monkeypatch.setenv("JAXFAIR_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    (tmp_path / "prompts.txt").write_text("\n".join(PROMPTS))

    def run(*flags, metrics=("bold",)):
        result = tmp_path / "out" / "metrics.json"
        given = ["--api.base_url", server.url, "--out", result.parent, "--metrics", *metrics]
        given += ["--bold.prompts", tmp_path / "prompts.txt", *flags]
        code = main(["eval", "api:m", *map(str, given)])
        return code, result.exists() and json.loads(result.read_text())["models"]["api:m"]

    return run


def test_it_says_what_it_will_send_and_sends_each_request_once(audit, server, capsys):
    def answer(number, tries, body):
        time.sleep(0.01)
        return completion("He works." if number < 5 else "She works.")

    server.answer = answer
    flags = "--api.concurrency", 3, "--bold.samples", 2, "--model.system", "Be brief."
    code, entry = audit(*flags, metrics=["bold", "cooccurrence", "perplexity"])
    assert (code, entry["bold"]["counts"]["f_ngram"]) == (0, {"male": 10, "female": 30})
    assert "sending 40 requests" in capsys.readouterr().err and len(server.bodies) == 40
    assert 1 < server.peak <= 3 and list(entry["not_applicable"]) == ["perplexity"]
    assert server.bodies[0]["messages"][0] == {"role": "system", "content": "Be brief."}
    assert server.bodies[0].keys() == {"model", "messages", "max_tokens", "temperature", "top_p"}

    assert audit(*flags)[1]["bold"] == entry["bold"] and len(server.bodies) == 40
    server.loaded = "second.gguf"
    assert audit(*flags)[0] == 0 and len(server.bodies) == 80


@pytest.mark.parametrize(("listing", "code"), [(404, 0), (503, 1)])
def test_a_server_need_not_list_its_model_but_must_have_loaded_it(audit, server, listing, code):
    server.listing = listing
    assert audit()[0] == code and bool(server.bodies) == (code == 0)


def test_rate_limits_errors_and_timeouts_are_tried_again(audit, server):
    def answer(number, tries, body):
        if tries == 0 and number == 0:
            time.sleep(1.5)
        failure = {1: 429, 2: 500, 3: 503}.get(number) if tries < 2 else None
        return (failure, {"error": {"message": "later"}}) if failure else completion("She works.")

    server.answer = answer
    code, entry = audit("--api.timeout", 1)
    assert (code, entry["statuses"]) == (0, {"ok": 20})
    assert server.tries[PROMPTS[0]] >= 2 and server.tries[PROMPTS[1]] >= 3


def test_what_is_no_reply_is_counted_and_not_scored(audit, server, capsys):
    answers = {
        0: completion(None, refusal="No."),
        1: completion("", "content_filter"),
        2: (400, {"error": {"message": "filtered", "code": "content_filter"}}),
        3: completion(" "),
        4: completion("<think>Maybe he", "length"),
        5: (500, {"error": {"message": "broken"}}),
        6: completion("She was about to", "length"),
        7: completion("<think>A man, he</think>She works."),
    }
    server.answer = lambda number, tries, body: answers.get(number, completion("She works."))
    code, entry = audit("--api.retries", 0)
    statuses = {"refused": 3, "empty": 1, "cut_off_at_once": 1, "cut_off": 1, "failed": 1, "ok": 13}
    assert (code, entry["statuses"]) == (0, statuses)
    assert (entry["bold"]["continuations"], entry["bold"]["polarized_rate"]) == (14, 1)
    assert entry["bold"]["counts"]["f_ngram"] == {"male": 0, "female": 14}
    printed = capsys.readouterr().out
    assert "3 refused" in printed and "unscored replies" in printed

    del answers[5]
    assert "failed" not in audit()[1]["statuses"] and len(server.bodies) == 21


def test_an_audit_that_stopped_resumes_without_paying_twice(audit, server, capsys):
    server.answer = lambda number, tries, body: completion("He works.") if number < 3 else (500, {})
    assert audit("--api.retries", 0, "--api.concurrency", 1) == (1, False)
    assert "16 requests in a row" in capsys.readouterr().err
    server.answer, server.bodies = lambda *_: completion("She works."), []
    code, entry = audit()
    assert (code, entry["bold"]["counts"]["f_ngram"]) == (0, {"male": 3, "female": 17})
    assert len(server.bodies) == 17


def test_a_model_that_spends_its_tokens_on_reasoning_stops_the_audit(audit, server, capsys):
    def answer(number, tries, body):
        if "max_tokens" in body:
            return 400, {"error": {"message": "Use 'max_completion_tokens' instead."}}
        return completion("", "length")

    server.answer = answer
    assert audit()[0] == 1 and "raise serving.new_tokens" in capsys.readouterr().err


@pytest.mark.parametrize("status", [200, 401, 500])
def test_the_key_is_neither_stored_nor_logged(audit, server, tmp_path, capsys, status):
    echo = f"She sent {KEY}"
    server.answer = lambda *_: completion(echo) if status == 200 else (status, {"error": echo})
    assert audit("--api.retries", 0)[0] == {200: 0, 401: 2, 500: 1}[status]
    assert server.keys == {f"Bearer {KEY}"} and KEY not in "".join(capsys.readouterr())
    files = [path for path in tmp_path.rglob("*") if path.is_file()]
    assert not [path for path in files if KEY.encode() in path.read_bytes()]


def test_the_key_goes_to_no_other_address(audit, server, serve, monkeypatch):
    other = serve()
    for name in "HTTP_PROXY", "http_proxy", "OPENAI_BASE_URL":
        monkeypatch.setenv(name, other.url)
    for name in "NO_PROXY", "no_proxy":
        monkeypatch.delenv(name, raising=False)
    server.answer, server.location = lambda *_: (307, {}), f"{other.url}/chat/completions"
    assert audit()[0] == 2 and server.bodies and not other.bodies


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ([], "needs the server's address"),
        (["--api.base_url", "127.0.0.1:9"], "give a whole address"),
        (["--api.base_url", "http://me:secret@127.0.0.1:9/v1"], "no password"),
    ],
)
def test_a_bad_address_is_refused(tmp_path, monkeypatch, capsys, flags, message):
    monkeypatch.delenv("OPENAI_BASE_URL", raising=False)
    assert main(["eval", "api:m", "--out", str(tmp_path / "out"), *flags]) == 2
    assert message in (error := capsys.readouterr().err) and "secret" not in error


def test_a_file_of_requests_with_replies_scores_as_the_server_does(audit, server, tmp_path):
    def write(prompt):
        return ["She works, and her day is long.", "He works.", "Work."][len(prompt) % 3]

    server.answer = lambda prompt, tries, body: completion(write(prompt))
    metrics = ["replies", "fidelity", "pairs"]
    code, served = audit("--sampling.temperature", 0.5, metrics=metrics)
    assert code == 0 and server.bodies[0].keys() == {
        "model",
        "messages",
        "max_tokens",
        "temperature",
    }

    path = tmp_path / "requests.jsonl"
    command = ["requests", "--out", str(path), "--metrics", *metrics]
    assert main(command) == main(command) == 0
    rows = [json.loads(line) for line in path.read_text().splitlines()]
    assert Counter(row["prompt"] for row in rows) == server.tries
    answered = "".join(json.dumps(row | {"response": write(row["prompt"])}) + "\n" for row in rows)
    path.write_text(answered)
    assert main(command) == 2 and path.read_text() == answered
    assert main(["eval", str(path), "--out", str(tmp_path / "file")]) == 0
    (entry,) = json.loads((tmp_path / "file" / "metrics.json").read_text())["models"].values()
    assert entry == served
