"""bm25s's side of bench/models.ts."""

import json
import sys
import time

import bm25s
import Stemmer

for line in sys.stdin:
    request = json.loads(line)
    documents, depth = request["documents"], request["depth"]
    options = {"stopwords": "en", "stemmer": Stemmer.Stemmer("english"), "show_progress": False}
    started = time.perf_counter()
    index = bm25s.BM25()
    index.index(bm25s.tokenize([f"{item['title']} {item['text']}" for item in documents], **options), show_progress=False)
    indexed = time.perf_counter()
    found, _ = index.retrieve(bm25s.tokenize(request["queries"], **options), k=depth, show_progress=False)
    answer = {"indexSeconds": indexed - started, "querySeconds": time.perf_counter() - indexed}
    print(json.dumps({**answer, "rankings": [[documents[at]["id"] for at in row] for row in found]}), flush=True)
