"""The page for an answer of `balance`. The browser keeps the answer, and asks for its page."""

import dataclasses
from html import escape

import cardscore_runs

from ._bench import Bench
from ._requests import Body, Refusal, required


def draw(bench: Bench, body: Body) -> Body:
    answer = {"finding_details": []} | required(body, "answer", dict)
    names = [field.name for field in dataclasses.fields(cardscore_runs.Balance)]
    try:
        report = cardscore_runs.Balance(**{name: answer[name] for name in names})
        remarks = "".join(f"<p>{escape(text)}</p>" for text in body.get("remarks") or ())
        page = report.to_html().replace("</h1>", f"</h1>{remarks}", 1)
        return {"page": page, "fragment": report._repr_html_()}
    except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError) as error:
        raise Refusal(f"this is no answer of balance: {error!r}", "answer") from None
