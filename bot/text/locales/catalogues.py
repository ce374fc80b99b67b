"""One language's translations, which Babel reads straight from its `.po` file, with no build step to forget.

They are not compiled for `gettext`, because Babel's compiler gives a missing plural the English words under
the other language's rule.
"""

import gettext
import io


class Catalogue:
    """Whatever is missing, fuzzy or short of a plural form is given in English."""

    def __init__(self, source: str) -> None:
        self._forms: dict[tuple[str, str], tuple[str, ...]] = {}
        if not source:
            return
        from babel.messages.pofile import read_po  # A command that speaks only English does not load it.

        written = read_po(io.StringIO(source), ignore_obsolete=True)
        self._plural = gettext.c2py(written.plural_expr)
        for message in written:
            english = message.id if isinstance(message.id, str) else message.id[0]
            forms = (message.string,) if isinstance(message.string, str) else tuple(message.string or ())
            if english and not message.fuzzy and all(forms):
                self._forms[message.context or "", english] = forms

    def gettext(self, message: str, context: str = "") -> str:
        forms = self._forms.get((context, message))
        return forms[0] if forms else message

    def ngettext(self, one: str, many: str, count: int) -> str:
        forms = self._forms.get(("", one), ())
        if forms and (form := self._plural(count)) < len(forms):
            return forms[form]
        return one if count == 1 else many
