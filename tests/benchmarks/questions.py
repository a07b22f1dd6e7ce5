"""Questions in players' words: how often the rule is found, and an answer's time beside a rulebook page's."""

import sys
import tempfile
import time
from statistics import median

from scoring.web.factory import create_app
from scoring.wording.rulebook.answers import find
from tests.support.asked import questions, shares

LIMIT = 2.0


def seconds(work, *arguments, **named):
    start = time.process_time()
    work(*arguments, **named)
    return time.process_time() - start


def main():
    with tempfile.TemporaryDirectory() as folder:
        client = create_app({"DATA_FOLDER": folder}).test_client()
        assert client.get("/rules/baloot").status_code == client.get("/referee/kout/rule?q=bab").status_code == 200
        first = seconds(find, "baloot", "kaboot")
        asked = [(game, text) for game, _, text in questions("unseen")]
        page = median(seconds(client.get, f"/rules/{game}") for game, _ in asked[:30])
        answer = median(seconds(client.get, f"/referee/{game}/rule", query_string={"q": text}) for game, text in asked)
    print(f"Questions in words, in processor time. Baseline: a rulebook page, {page * 1000:.1f} ms")
    print(f"  An answer's page, median: {answer * 1000:.1f} ms, {answer / page:.2f} × baseline (limit {LIMIT:.0f})")
    print(f"  Baloot's index, built at the first question: {first * 1000:.0f} ms, {first / page:.0f} × baseline")
    for what, (right, of) in shares("unseen").items():
        print(f"  Unseen questions, {what}: {right} of {of}, {right / of:.0%}")
    return int(answer > LIMIT * page)


if __name__ == "__main__":
    sys.exit(main())
