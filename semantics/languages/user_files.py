"""Which language each of a user's rule and grammar files is for."""

import re

from semantics.errors import GrammarError, unknown
from semantics.knowledge.sources import Source
from semantics.knowledge.toml_files import Section
from semantics.settings import Settings, languages

_NAMED_IN_COMMENT = re.compile(r'\s*//\s*lang\s*=\s*"?([\w-]+)"?[ \t]*$', re.MULTILINE)


def language_of_rules(source: Source, settings: Settings) -> str:
    """A rule file names it with a top-level key: `lang = "hi"`."""
    file = Section.parse(source)
    code = file.string("lang", settings.home)
    if code not in languages():
        file.fail("lang", unknown("language", code, languages()))
    return code


def rules_for(code: str, settings: Settings) -> list[Source]:
    return [source for source in settings.rules if language_of_rules(source, settings) == code]


def language_of_grammar(source: Source, settings: Settings) -> str:
    """A grammar file names it in its first line: `// lang = "hi"`."""
    code = named[1] if (named := _NAMED_IN_COMMENT.match(source.text)) else settings.home
    if code not in languages():
        raise GrammarError(f"{source.name}, line 1: {unknown('language', code, languages())}")
    return code


def languages_in_use(settings: Settings) -> list[str]:
    """Those that the options and the files name."""
    return sorted(
        {
            settings.home,
            *(language_of_rules(source, settings) for source in settings.rules),
            *(language_of_grammar(source, settings) for source in settings.grammars),
        }
    )
