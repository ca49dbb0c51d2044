"""The same TOML data, laid out in the many ways that people write it."""

import itertools
import json
import re

_AWKWARD = ["", ' "quoted', " [run]", " x = 1, }", " '''", " café"]


def laid_out(data, rng):
    """Some TOML with numbered comments, whose line ends are all LF."""
    return _Writer(rng).document(data)


def comments_in(text):
    return re.findall(r"# note \d+[^\r\n]*", text)


class _Writer:
    def __init__(self, rng):
        self.rng, self.numbers, self.sections = rng, itertools.count(), []

    def document(self, data):
        top = self.lines(data, ())
        self.rng.shuffle(self.sections)
        lines = [self.comment().strip(), *top, *itertools.chain(*self.sections)]
        return "\n".join(lines) + self.rng.choice(["", "\n", "\n\n"])

    def lines(self, table, section, dotted=()):
        """The lines that stay in this section. A table that gets a header goes to `sections`."""
        lines = []
        for key, value in table.items():
            path, form = (*section, *dotted, key), self.rng.choice(["header", "dotted", "inline"])
            is_tables = value and isinstance(value, list) and all(type(v) is dict for v in value)
            if isinstance(value, dict) and form == "header":
                body = self.lines(value, path)
                if body or not value or self.rng.random() < 0.3:
                    self.sections.append(["", f"[{self.key(path)}]{self.comment()}", *body])
            elif isinstance(value, dict) and value and form == "dotted":
                lines += self.lines(value, section, (*dotted, key))
            elif is_tables and form == "header":
                self.sections.append([line for each in value for line in self.element(each, path)])
            else:
                indent = self.rng.choice(["", "", "  ", "\t"])
                lines.append(indent + self.pair((*dotted, key), value) + self.comment())
        self.rng.shuffle(lines)
        return lines

    def element(self, table, path):
        """One of an array of tables. Its own sections must follow it."""
        others, self.sections = self.sections, []
        lines = [f"[[{self.key(path)}]]{self.comment()}", *self.lines(table, path)]
        inner, self.sections = self.sections, others
        return [*lines, *itertools.chain(*inner)]

    def pair(self, path, value):
        return self.key(path) + self.rng.choice([" = ", "=", "   = "]) + self.value(value)

    def key(self, path):
        def part(name):
            forms = [f'"{name}"', f"'{name}'"]
            return self.rng.choice(forms if "." in name else forms + [name] * 8)

        return self.rng.choice([".", ".", " . "]).join(map(part, path))

    def value(self, value):
        if isinstance(value, dict):
            return "{ " + ", ".join(self.inline_pairs(value, ())) + " }"
        if isinstance(value, list) and self.rng.random() < 0.5:
            return "[" + ", ".join(map(self.value, value)) + "]"
        if isinstance(value, list):
            return "[\n" + "".join(f"  {self.value(v)},{self.comment()}\n" for v in value) + "]"
        if isinstance(value, str) and "'" not in value:
            return self.rng.choice([json.dumps(value), f"'''{value}'''", f'"""\n{value}"""'])
        return json.dumps(value)

    def inline_pairs(self, table, dotted):
        for key, value in table.items():
            if isinstance(value, dict) and value and self.rng.random() < 0.5:
                yield from self.inline_pairs(value, (*dotted, key))
            else:
                yield self.pair((*dotted, key), value)

    def comment(self):
        text = f"  # note {next(self.numbers)}{self.rng.choice(_AWKWARD)}"
        return self.rng.choice(["", text])
