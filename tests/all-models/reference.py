"""Remakes reference.json: what Python's transformers gives for each model in the catalogue.

No test runs this. It needs `pip install torch transformers`:

    python tests/all-models/reference.py && npx biome format --write tests/all-models/reference.json
"""

import json
from pathlib import Path

import torch
import transformers
from huggingface_hub import hf_hub_download
from transformers import AutoModel, AutoModelForSeq2SeqLM, AutoModelForSequenceClassification, PreTrainedTokenizerFast

HERE = Path(__file__).parent
CATALOGUE = json.loads((HERE / "../../lib/models/data/catalogue.json").read_text())

# Over 128 tokens, beyond which DeBERTa measures distance on a logarithmic scale.
LONG = "The harbour bridge opened in 1932. " + " ".join(
    f"In week {week}, inspectors walked the deck, counted the rivets and found nothing amiss." for week in range(1, 15)
)
ENGLISH_TEXTS = [
    "The trial enrolled 4,200 adults in twelve hospitals.",
    "Zoë's café charges €3.50 — “too much”, say regulars.",
    "Tides\tfollow the Moon,\n\nnot the  Sun.",
]
OTHER_TEXTS = [
    "東京の人口は２０２０年に約1400万人だった。",
    "Die Brücke wurde 1932 eröffnet.",
    "Река замерзает в декабре.",
]
QUERIES = [
    ["when did the bridge open", "The harbour bridge opened to traffic in March 1932."],
    ["when did the bridge open", "The bridge is repainted every thirty years."],
    ["when did the bridge open", "Sourdough needs a warm kitchen."],
    ["price of coffee at Zoë's", ENGLISH_TEXTS[1]],
    ["when did the bridge open", LONG],
]
ENGLISH_PAIRS = [
    [ENGLISH_TEXTS[0], "Thousands of adults took part in the trial."],
    [ENGLISH_TEXTS[0], "Only children took part in the trial."],
    [ENGLISH_TEXTS[1], "The café is in Lisbon."],
    [ENGLISH_TEXTS[2], "Tides follow the Moon."],
    [LONG, "The bridge opened in 1932."],
]
OTHER_PAIRS = [
    [OTHER_TEXTS[0], "東京には1000万人以上が住んでいた。"],
    [OTHER_TEXTS[1], "Die Brücke wurde nie eröffnet."],
    [OTHER_TEXTS[2], "The river freezes in winter."],
    ["这家工厂去年生产了三万辆汽车。", "这家工厂位于上海。"],
    [LONG, "Le pont a ouvert en 1932."],
]
CASES = [
    ("embedder", "sentence-transformers/all-MiniLM-L6-v2", [[text] for text in ENGLISH_TEXTS]),
    ("embedder", "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2", [[text] for text in OTHER_TEXTS]),
    ("reranker", "cross-encoder/ms-marco-MiniLM-L6-v2", QUERIES),
    ("entailer", "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli", ENGLISH_PAIRS),
    ("entailer", "cross-encoder/nli-deberta-v3-xsmall", ENGLISH_PAIRS),
    ("entailer", "MoritzLaurer/mDeBERTa-v3-base-mnli-xnli", OTHER_PAIRS),
]
OPTIONS = ["Yes", "No", "It's impossible to say"]
REFUSAL = "unanswerable"
YES_OR_NO = [
    [ENGLISH_TEXTS[0], "Did adults take part?"],
    [ENGLISH_TEXTS[1], "Is the café in Lisbon?"],
    [ENGLISH_TEXTS[2], "Do tides follow the Sun?"],
    [LONG, "Did the bridge open in 1932?"],
]
# Python decodes freely, so each of these must be a question whose free answer stands in its passage.
FACTS = [
    [ENGLISH_TEXTS[0], "How many adults were enrolled?"],
    ["The survey was led by Ingrid Halvorsen of the Bergen Institute of Marine Research.", "Where does Ingrid work?"],
    ["Rent rose to $1,200 a month (14.7%) in May.", "What is the monthly rent?"],
    [LONG, "When did the bridge open?"],
]


def download(model_id):
    entry = CATALOGUE["models"][model_id]
    paths = [hf_hub_download(model_id, file, revision=entry["commit"]) for file in entry["files"]]
    folder = Path(paths[0]).parent
    return entry["commit"], folder, PreTrainedTokenizerFast(tokenizer_file=str(folder / "tokenizer.json"))


def reference(role, model_id, inputs):
    commit, folder, tokenizer = download(model_id)
    loader = AutoModel if role == "embedder" else AutoModelForSequenceClassification
    model = loader.from_pretrained(folder, dtype=torch.float32).eval()
    cases = []
    for texts in inputs:
        tokens = tokenizer(*texts, return_tensors="pt", return_token_type_ids=True)
        with torch.no_grad():
            output = model(**tokens)[0][0]
        if role == "embedder":
            output = torch.nn.functional.normalize(output.mean(0), dim=0)
        elif role == "entailer":
            output = output[[model.config.label2id[label] for label in ("entailment", "neutral", "contradiction")]]
        values = " ".join(f"{value:.5f}" for value in output.tolist())
        cases.append({"texts": texts, "tokens": tokens["input_ids"].shape[1], "output": values})
    return {"role": role, "id": model_id, "commit": commit, "cases": cases}


def reader_reference(model_id):
    commit, folder, tokenizer = download(model_id)
    model = AutoModelForSeq2SeqLM.from_pretrained(folder, dtype=torch.float32).eval()

    def reply(prompt, limit):
        ids = tokenizer(prompt, return_tensors="pt")["input_ids"]
        output = model.generate(ids, max_new_tokens=limit, output_logits=True, return_dict_in_generate=True)
        return {"prompt": prompt, "tokens": ids.shape[1]}, output.sequences[0, 1:], torch.cat(output.logits).softmax(1)

    def first_token(steps, text):
        return round(steps[0, tokenizer(text)["input_ids"][0]].item(), 5)

    choices, extractions = [], []
    for passage, question in YES_OR_NO:
        listed = "".join(f"\n- {option}" for option in OPTIONS)
        case, _, steps = reply(f"{passage}\n\nBased on the text above: {question}\nOPTIONS:{listed}", 1)
        choices.append({**case, "probabilities": [first_token(steps, option) for option in OPTIONS]})
    for passage, question in FACTS:
        instruction = f'Read this and answer the question. If the question is unanswerable, say "{REFUSAL}".'
        case, ids, steps = reply(f"{instruction}\n\n{passage}\n\n{question}", 25)
        answer = tokenizer.decode(ids[:-1]).strip()
        assert answer in passage, answer
        probability = round(steps.gather(1, ids[:, None]).prod().item(), 5)
        scores = {"probability": probability, "refusal": first_token(steps, REFUSAL)}
        extractions.append({**case, "passage": passage, "answer": answer, **scores})
    cases = {"options": OPTIONS, "choices": choices, "refusal": REFUSAL, "extractions": extractions}
    return {"id": model_id, "commit": commit, **cases}


fixture = {
    "made_with": f"transformers {transformers.__version__}, torch {torch.__version__}",
    "models": [reference(*case) for case in CASES],
    "reader": reader_reference("google/flan-t5-base"),
}
(HERE / "reference.json").write_text(json.dumps(fixture, ensure_ascii=False, indent=2) + "\n", encoding="utf-8")
