"""Parse clauses: a subject, its verb, and what follows. Questions and sentences share this."""

from react_kit.english.grammar import Clause, Phrase, gap_for
from react_kit.english.lexicon import PLACE_LINKS
from react_kit.english.phrases import NEARBY, PhraseParser, Setting
from react_kit.english.words import ADVERBS, AUXILIARIES, EDGE, VERBS, word


class Parser(PhraseParser):
    def question(self, gap: Phrase | None = None) -> Clause | None:
        """A whole question. Pass a gap to ask, say, "when" of a plain statement."""
        link = self.take_link() if self.peek(1).tag == "wh" else ""
        gap = gap or self.gap()
        clause = self.clause(gap, link)
        if clause and not gap:  # "Suva is the capital of which country?"
            clause.gap = self.found_gap
        return clause if self.done else None

    def clause(self, gap: Phrase | None, link: str = "") -> Clause | None:
        """What follows a gap. `link` is the "in" of "in which"."""
        clause = Clause(gap=gap)
        auxiliaries = self._verb_group(clause)
        if gap and not link and self._gap_is_subject(gap, clause, auxiliaries):
            clause.subject, gap = gap, None
        else:
            is_complete = auxiliaries == ["be"] and gap and gap.gap in {"how", "who", "what"}
            setting = Setting.VERB_POSSIBLE if is_complete else Setting.VERB_OWED
            if clause.verb or not (subject := self.phrase(setting)):
                return None
            clause.subject = subject
            auxiliaries += self._verb_group(clause)
        if not _settle_verb(clause, auxiliaries):
            return None
        self._complements(clause)
        if gap:
            self._place_gap(clause, gap, link)
        return clause

    def predicate(self, subject: Phrase, passive: bool = False) -> Clause | None:
        """The rest of a clause whose subject is known."""
        clause = Clause(subject)
        if not _settle_verb(clause, self._verb_group(clause)):
            return None
        self._complements(clause)
        if passive and not clause.objects:  # "Based in Suva, it..." is not past.
            clause.passive, clause.past = True, False
        return clause

    def _gap_is_subject(self, gap: Phrase, clause: Clause, auxiliaries: list[str]) -> bool:
        """It is in "Who wrote Tides?", and is not in "What did Ada write?"."""
        if gap.gap in {"where", "when"} or not (clause.verb or auxiliaries):
            return False
        if clause.verb or self.peek().tag == "preposition":
            return True
        return auxiliaries != ["be"] and not self._verb_follows()  # "Who has a boat?"

    def _verb_group(self, clause: Clause) -> list[str]:
        """Take "was not first built", and return the tags of its auxiliaries."""
        auxiliaries, adverbs = [], []
        while not clause.verb:
            if not self.hedge_ahead() and self.take("negation"):  # "Nearly 40" denies nothing.
                clause.negated = True
            elif each := self.take(*AUXILIARIES):
                auxiliaries.append(each.tag)
                clause.past |= each.lower in {"was", "were", "did", "had"}
                clause.doubtful |= each.tag == "modal"
            elif self.peek().lower in ADVERBS and self.peek(1).tag in VERBS:
                adverbs.append(self.next())
            elif verb := self.take("verb"):
                clause.verb = (*adverbs, verb)
                self.take("particle")
            else:
                break
        return auxiliaries

    def _verb_follows(self) -> bool:
        """Is there a verb ahead that no relative clause will claim?"""
        claims, before = 0, EDGE
        for each in self.words[self.at :]:
            if each.tag == "conjunction" and not self.asking:
                break
            if each.tag == "wh":
                claims += 1
            elif each.tag in {"verb", "be", "have"} and before.tag not in {"be", "have"}:
                if not claims:
                    return True
                claims -= 1
            before = each
        return False

    def _complements(self, clause: Clause) -> None:
        """Take the objects and links: "a mill", "in Suva", "and in Apia"."""
        link = ""
        while not self.done:
            start = self.at
            joined = bool(clause.complements) and not self.asking and self.take_joint()
            if not clause.objects and self.take_word("no"):  # "It has no airport."
                clause.negated = True
            link = self._link(inherited=link if joined else "")
            if not (phrase := self._complement(clause, link, joined)):
                self.at = start
                break
            if link:
                phrase.nearby = link in NEARBY
                clause.links.append((link, phrase))
            else:
                clause.objects.append(phrase)
                # "Ada, a baker" is no list of two.
                is_last = self.words[start].text == "," and self.peek().lower not in {",", "and"}
                if is_last and clause.objects[0].name and not phrase.name:
                    clause.doubtful |= self.words[start + 1].lower != "and"
        if clause.verb and self.peek(1) is EDGE and (first := self.take_word("first")):
            clause.verb = (first, *clause.verb)  # "Who climbed it first?"

    def _link(self, inherited: str) -> str:
        if link := ("" if self.hedge_ahead() else self.take_link()) or inherited:
            return link
        is_a_day = self.peek().tag == "date" and not self.peek().date
        return "on" if is_a_day and self.peek(1).tag != "possessive" else ""  # "Tomorrow" has none.

    def _complement(self, clause: Clause, link: str, joined: bool) -> Phrase | None:
        setting = Setting.OBJECT if clause.verb and not link else Setting.PLAIN
        if not joined:
            return self.phrase(setting) if link or not clause.objects else None
        phrase = self.phrase(setting | Setting.VERB_OWED)
        starts_a_clause = phrase and (phrase.pronoun or self.peek().tag in {*VERBS, "pronoun"})
        return None if starts_a_clause else phrase

    def _place_gap(self, clause: Clause, gap: Phrase, link: str) -> None:
        """Put the gap where its answer would stand."""
        stranded = self.peek().tag == "preposition" and self.peek(1).tag in {"symbol", *VERBS}
        if stranded and not link and (gap.gap != "where" or self.peek().lower not in PLACE_LINKS):
            link = self.take_link()  # "Who does she work for?"
        gap.nearby = link in NEARBY
        if link and not clause.verb and clause.objects and clause.objects[0].is_description:
            clause.objects[0].links.append((link, gap))  # "What is it the capital of?"
        elif link or gap.gap in {"where", "when"}:
            clause.links.append((link or "in", gap))
        else:
            clause.objects.append(gap)

    # Clauses inside phrases

    def attach_relative(self, phrase: Phrase, setting: Setting) -> None:
        start, comma = self.at, bool(self.take_word(","))
        phrase.clause = self._relative(phrase, setting, comma)
        if not phrase.clause:
            self.at = start
        elif comma and Setting.VERB_OWED in setting:
            self.take_word(",")

    def _relative(self, phrase: Phrase, setting: Setting, comma: bool) -> Clause | None:
        link = self.take_link() if self.peek(1).lower in {"which", "whom"} else ""
        gap = gap_for("what", () if phrase.name else phrase.words)
        # "The mill is in which town?" has the question's own gap here.
        is_asked = link and self.expects_gap and self.peek(1).tag == "word"
        if self.peek().tag == "wh" and (comma or not phrase.name) and not is_asked:
            return self._after_wh(gap, link)
        if link or (phrase.name and (self.asking or not comma)):
            return None
        verb = self.peek()
        if verb.tag == "verb" and self.peek(1).tag == "preposition" and verb.lower[-1] != "s":
            return self._participle(phrase, gap, setting)
        if not comma and self.clause_ahead(phrase, setting):
            return self.clause(gap)  # "the year she was born"
        return None

    def _after_wh(self, gap: Phrase, link: str) -> Clause | None:
        """As in "the firm that makes jam", or "the poet whose son is Bo"."""
        wh = self.next().lower
        if wh in {"where", "when", "who"}:
            gap.gap = wh
        if wh != "whose":
            return self.clause(gap, link)
        owned = Phrase(words=self.common_words(), links=[("of", gap)], determiner="the")
        if clause := self.predicate(owned):
            clause.gap = gap
        return clause

    def _participle(self, phrase: Phrase, gap: Phrase, setting: Setting) -> Clause | None:
        """As in "a firm based in Suva", unless that verb is the one that the sentence needs."""
        clause = self.predicate(gap, passive=True)
        if not clause or not clause.links or (Setting.VERB_POSSIBLE in setting and phrase.links):
            return None
        if Setting.VERB_OWED in setting and not self._verb_follows():
            return None
        clause.gap = gap
        return clause

    def clause_ahead(self, phrase: Phrase, setting: Setting) -> bool:
        """Tell "the book Ada wrote" from "the poet Ada wrote a book", by trying it."""
        if not self.asking or phrase.links or phrase.determiner != "the":
            return False
        if self.peek().tag not in {"name", "determiner", "pronoun"}:
            return False
        before = self.at, self.expects_gap
        self.expects_gap = False
        fits = self._skip_a_clause() and (Setting.VERB_OWED not in setting or self._verb_follows())
        self.at, self.expects_gap = before
        return fits

    def _skip_a_clause(self) -> bool:
        subject = self.noun(Setting.PLAIN)
        while subject and (self.take_word("of") or self.take("possessive")):
            subject = self.noun(Setting.PLAIN)
        clause = self.predicate(subject) if subject else None
        return bool(clause and (clause.verb or self.take_link()))


def _settle_verb(clause: Clause, auxiliaries: list[str]) -> bool:
    """Work out the voice. False if there is no verb at all."""
    if clause.verb:
        clause.passive = "be" in auxiliaries and not clause.verb[-1].lower.endswith("ing")
        clause.past |= clause.verb[-1].is_past and not auxiliaries
    elif auxiliaries[-1:] == ["have"]:
        clause.verb = (word("have"),)
    return bool(clause.verb) or "be" in auxiliaries
