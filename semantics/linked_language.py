from semantics.language import Language


class LinkedLanguage(Language):
    pass
