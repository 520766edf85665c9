"""`semantics methods senses` and `semantics methods bootstrap`."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Iterable

from semantics.cli import method_options as shared
from semantics.cli.method_options import note, positive, say
from semantics.corpora.files import read_lines
from semantics.errors import InputError
from semantics.methods.models import load_model, write_file
from semantics.methods.senses.bootstrapping import LABELLERS, bootstrap, self_train
from semantics.methods.senses.contexts import Context, SenseClassifier
from semantics.methods.senses.decision_lists import DecisionList, synsets_for
from semantics.methods.senses.samples import find_contexts, is_senseval, read_samples, split_samples
from semantics.methods.senses.training import METHODS, train_sense_classifier


def _pair(text: str) -> tuple[str, str]:
    name, _, value = map(str.strip, text.partition("="))
    if not name or not value.strip(", "):
        raise ArgumentTypeError(f"give a sense, `=` and a value, not {text!r}")
    return name, value


_PAIRS = {"type": _pair, "action": "append", "default": []}
_EXPORT: shared.Options = {
    "synset": {**_PAIRS, "metavar": "SENSE=SYNSET", "help": "for a sense that is not a synset"},
    "top": {"type": positive, "metavar": "N", "help": "only the N strongest rules"},
}


def configure(add: Callable[..., ArgumentParser]) -> None:
    add_action = shared.add_actions(add("senses", "supervised word senses"))
    parser = add_action("train", _train)
    parser.add_argument(
        "files", nargs="+", metavar="FILE", help="SENSE<tab>sentence lines, or Senseval"
    )
    parser.add_argument("--method", choices=METHODS, default="naive-bayes")
    shared.add_options(parser, {**shared.SAMPLE_OPTIONS, **shared.OUTPUT})
    parser = add_action("classify", _classify)
    parser.add_argument("--model", required=True, metavar="MODEL.json")
    shared.add_text(parser)
    for name, handler, names in (("show", _show, ["top"]), ("export", _export, list(_EXPORT))):
        parser = add_action(name, handler)
        parser.add_argument("--model", required=True, metavar="MODEL.json", help="a decision list")
        shared.add_options(parser, {name: _EXPORT[name] for name in names})
    parser.add_argument("--output", metavar="RULES.toml", help="(default: standard output)")

    parser = add("bootstrap", _bootstrap)
    parser.add_argument("files", nargs="+", metavar="FILE", help="raw text, or Senseval's XML")
    start = parser.add_mutually_exclusive_group(required=True)
    start.add_argument("--examples", metavar="FILE", help="a few labelled lines, to self-train")
    shared.add_options(
        start, {"seed": {**_PAIRS, "metavar": "SENSE=WORD,...", "help": "one a sense"}}
    )
    parser.add_argument("--lines", action="store_true", help="each line is one sentence")
    voting = "all of a context's clues vote (the default), or the strongest decides"
    parser.add_argument("--labeller", choices=LABELLERS, default="sum", help=voting)
    parser.add_argument("--discourse", action="store_true", help="each file tends to one sense")
    parser.add_argument("--output", metavar="MODEL.json", help="save the decision list")
    parser.add_argument("--export", metavar="RULES.toml", help="write a file for --rules")
    word = {"word": {"required": True, "help": "the ambiguous word"}}
    shared.add_options(parser, {**shared.SAMPLE_OPTIONS, **word, **_EXPORT})


def _train(options: Namespace) -> None:
    """learn one word's senses from labelled samples"""
    shared.check_output(options.output, options.files)
    examples = [
        example
        for path in options.files
        for example in split_samples(
            read_samples(path, options.word), options.only, options.hold_out
        )[0]
    ]
    model = train_sense_classifier(examples, options.method)
    shared.save(model, options.output, f"{len(examples):,} samples")


def _classify(options: Namespace) -> None:
    """print the sense of each use of the model's word"""
    model, has_context = load_model(options.model, SenseClassifier), False
    for tagged, index in find_contexts(shared.lines_in(options), model.word, options.lines):
        words = (f"[{word}]" if place == index else word for place, (word, _) in enumerate(tagged))
        say([f"{model.classify(tagged, index)}\t{' '.join(words)}"])
        has_context = True
    if not has_context:
        note(f"the text does not have {model.word!r}")


def _show(options: Namespace) -> None:
    """print a decision list, strongest rule first"""
    say(load_model(options.model, DecisionList).rules[: options.top])


def _export(options: Namespace) -> None:
    """write a decision list as a file for --rules"""
    shared.check_output(options.output, [options.model])
    rules = load_model(options.model, DecisionList).to_rules(dict(options.synset), options.top)
    if options.output:
        write_file(options.output, rules.encode())
    else:
        print(rules, end="")


def _contexts(path: str, options: Namespace) -> Iterable[Context]:
    if not is_senseval(lines := list(read_lines(path))):
        if options.only or options.hold_out:
            raise InputError(f"--only and --hold-out are for Senseval's files, and {path} is text")
        return find_contexts(lines, options.word, options.lines)
    examples = split_samples(read_samples(path), options.only, options.hold_out)[0]
    return [example[:2] for example in examples]


def _bootstrap(options: Namespace) -> None:
    """learn a decision list from raw text, given seed words or a few examples"""
    inputs = [*options.files, options.examples]
    shared.check_output(options.output, inputs)
    shared.check_output(options.export, [*inputs, options.output])
    examples = read_samples(options.examples, options.word) if options.examples else []
    seeds: dict[str, list[str]] = {}
    for sense, words in options.seed:
        seeds.setdefault(sense, []).extend(filter(None, map(str.strip, words.split(","))))
    if options.export:
        senses = [*seeds, *(sense for _, _, sense in examples)]
        synsets_for(options.word.lower(), senses, dict(options.synset))
    in_files = [(path, context) for path in options.files for context in _contexts(path, options)]
    if not in_files:
        raise InputError(f"the text does not have {options.word!r}; check --word")
    contexts = [context for _, context in in_files]
    documents = [path for path, _ in in_files] if options.discourse else None
    model = (
        self_train(examples, contexts, documents, options.labeller)
        if examples
        else bootstrap(contexts, seeds, documents, options.labeller)
    )
    if options.output:
        model.save(options.output)
    if options.export:
        write_file(options.export, model.to_rules(dict(options.synset), options.top).encode())
    if not options.output and not options.export:
        say(model.rules[: options.top])
    note(f"learnt {len(model.rules):,} rules from {len(contexts):,} uses of {model.word!r}")
