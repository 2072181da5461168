"""From sentences to mentions and interactions, by either method."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from ...graph.errors import InputError
from ...graph.records.drugs import DrugDocument, DrugEntry, Sentence
from .default import DefaultModel, train_default
from .dictionary import NameDictionary
from .diseases import without_diseases
from .labels import LabelReader
from .paper.model import PaperModel, train_paper
from .recognizer import Recognizer, train_recognizer

SENTENCES_AT_ONCE = 1000
TRAINING_ORIGINS = ["DrugBank", "table"]  # of the entries that the name recognizer learns to look up


@dataclass(frozen=True, slots=True)
class Extractor:
    recognizer: Recognizer
    classifier: DefaultModel | PaperModel

    def extract(
        self, documents: Sequence[DrugDocument], declared: Sequence[DrugEntry] = ()
    ) -> list[DrugDocument]:
        """The documents with their mentions and statements. `declared` names are always found."""
        return self.relate(self.recognize(documents, declared), declared)

    def recognize(
        self, documents: Sequence[DrugDocument], declared: Sequence[DrugEntry] = ()
    ) -> list[DrugDocument]:
        """The documents with their mentions. Names that annotators gave are kept."""
        dictionary = NameDictionary(declared)
        found = self.recognizer.find(
            [s.text for s in d.sentences] for d in documents if d.annotation == "none"
        )
        named = []
        for document in documents:
            if document.annotation == "none":
                own = NameDictionary(document.products)
                tagged = without_diseases([s.text for s in document.sentences], next(found))
                sentences = tuple(
                    replace(s, mentions=own.added_to(s.text, dictionary.added_to(s.text, mentions)))
                    for s, mentions in zip(document.sentences, tagged, strict=True)
                )
                document = replace(document, sentences=sentences)
            named.append(document)
        return named

    def relate(
        self, documents: Sequence[DrugDocument], declared: Sequence[DrugEntry] = ()
    ) -> list[DrugDocument]:
        """The documents with the statements that their mentions make."""
        dictionary = NameDictionary(declared)
        readers = [self._label_reader(document, dictionary) for document in documents]
        sentences = [
            reader.with_this_drug(sentence) if reader else sentence
            for document, reader in zip(documents, readers, strict=True)
            for sentence in document.sentences
        ]
        stated = (
            replace(sentence, statements=tuple(statements))
            for start in range(0, len(sentences), SENTENCES_AT_ONCE)
            for batch in [sentences[start : start + SENTENCES_AT_ONCE]]
            for sentence, statements in zip(batch, self.classifier.statements(batch), strict=True)
        )
        related = []
        for document, reader in zip(documents, readers, strict=True):
            own = list(islice(stated, len(document.sentences)))
            related.append(replace(document, sentences=tuple(reader.read(own) if reader else own)))
        return related

    def _label_reader(self, document: DrugDocument, dictionary: NameDictionary) -> LabelReader | None:
        if not document.products:
            return None
        headings = sorted({heading for sentence in document.sentences for heading in sentence.headings})
        found = map(dictionary.added_to, headings, next(self.recognizer.find([headings])))
        return LabelReader(document.products, dict(zip(headings, found, strict=True)))


def train_extractor(
    documents: Iterable[DrugDocument], vocabulary: Iterable[DrugEntry], method: str
) -> Extractor:
    """Train on the documents that are training data. Only those with annotated pairs train the classifier."""
    training = [document for document in documents if document.is_training_data]
    sentences = labelled_sentences(training)
    if not any(sentence.statements for sentence in sentences):
        raise InputError("The training documents annotate no interaction. Load a corpus that does.")
    classifier = train_paper(sentences) if method == "paper" else train_default(sentences)
    return Extractor(train_recognizer(training, vocabulary), classifier)


def labelled_sentences(documents: Iterable[DrugDocument]) -> list[Sentence]:
    return [s for document in documents if document.annotation == "pairs" for s in document.sentences]
