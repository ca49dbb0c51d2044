"""The vocabulary: cards, rules, effects and the hooks that plugins implement."""
