"""sentence-transformers' side of bench/models.ts: peer_models.py ROLE FOLDER WINDOW DTYPE"""

import json
import os
import sys
import time

os.environ["HF_HUB_OFFLINE"] = "1"
os.environ["HF_HUB_DISABLE_PROGRESS_BARS"] = "1"

import torch
from sentence_transformers import CrossEncoder, SentenceTransformer

role, folder, window, dtype = sys.argv[1:]
torch.set_num_threads(2)
# Left to itself, transformers would run a float16 checkpoint in float16, which is slow on a CPU.
options = {"device": "cpu", "model_kwargs": {"dtype": getattr(torch, dtype)}}
model = SentenceTransformer(folder, **options) if role == "embedder" else CrossEncoder(folder, **options)
model.max_seq_length = int(window)


def run(inputs, batch_size):
    """One call for all of the inputs, so that the library can sort them by length."""
    if role == "embedder":
        return model.encode([text for [text] in inputs], batch_size=batch_size, normalize_embeddings=True)
    scores = model.predict(inputs, batch_size=batch_size, activation_fn=torch.nn.Identity())
    if role == "reranker":
        return scores.reshape(-1, 1)
    columns = {label.lower(): int(index) for index, label in model.config.id2label.items()}
    return scores[:, [columns[label] for label in ("entailment", "neutral", "contradiction")]]


for line in sys.stdin:
    request = json.loads(line)
    started = time.perf_counter()
    outputs = run(request["inputs"], request["batchSize"])
    print(json.dumps({"seconds": time.perf_counter() - started, "result": outputs.tolist()}), flush=True)
