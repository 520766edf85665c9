"""Names are no evidence of language, and the neighbouring sentences are."""

import random

import pytest


def listed(text):
    return [name.strip() for name in text.split(",")]


FIRST_NAMES = listed("""
    Priya, Rahul, Anjali, Sachin, Madhuri, Ganesh, Sunita, Amitabh, Sourav, Moumita, Venkatesh,
    Ram, Sita, Wei, Xiaoming, Yuki, Haruto, Minjun, Thanh, Siti, Mehmet, Ayşe, Olumide, Chinedu,
    Kwame, Thandiwe, Wanjiru, Fatima, Abdullah, José, Guadalupe, João, Giuseppe, François,
    Jürgen, Sjoerd, Małgorzata, Zoltán, Svetlana, Björn, Siobhán, Eleni, Aroha, Иван
""")
SURNAMES = listed("""
    Sharma, Deshpande, Kulkarni, Patil, Gaikwad, Tendulkar, Yadav, Chatterjee, Mukhopadhyay,
    Iyer, Zhang, Nakamura, Kim, Nguyễn, binti Abdullah, Yılmaz, Okonkwo, Adeyemi, Dlamini,
    al-Rashid, bin Salman, Hernández, de la Cruz, dos Santos, della Rovere, Lefèvre,
    von Weizsäcker, van der Merwe, Kowalczyk, Szabó, Kuznetsova, Virtanen, O'Súilleabháin,
    Papadopoulos, Петров
""")
PLACES = listed("""
    Pune, Kolhapur, Varanasi, Kolkata, Guangzhou, Kyoto, Ouagadougou, Oaxaca, Düsseldorf,
    Kraków, Jyväskylä, Thiruvananthapuram
""")
FRAMES = [
    "{0} met {1}.",
    "{0} thanked {1}.",
    "{0} hates {1}.",
    "{0} beat {1} in {place}.",
    "{0} married {1}",
    "{0} resigned.",
    "{0} visited {place}.",
    "{0} and {1} sang.",
    "{0}, {1} and {2} left {place}.",
    "{0} gave {1} a mango.",
    "{0} sent {1} to {2}.",
    "Did {0} see {1}?",
    "Ask {0} about {place}.",
    "{0} phoned {1} from {place} yesterday.",
    "{0} outran {1}.",
    "{0} is {1}'s aunt.",
]


def generated(count):
    chance = random.Random(0)
    for _ in range(count):
        names = [chance.choice(FIRST_NAMES) for _ in range(3)]
        if chance.random() < 0.75:
            names = [f"{name} {chance.choice(SURNAMES)}" for name in names]
        yield chance.choice(FRAMES).format(*names, place=chance.choice(PLACES))


def test_no_name_takes_a_sentence_out_of_english(engine):
    document = engine.analyze("\n".join(generated(500)), "lines")
    assert len(document) == 500
    assert [(s.lang, s.text) for s in document if s.lang != "en"] == []


@pytest.mark.parametrize(
    ("lang", "text"),
    [
        ("hi", "Priya ne Rahul ko dekha."),
        ("hi", "John Smith ne London mein apna ghar becha."),
        ("de", "Priya Sharma hat Rahul gestern nicht getroffen."),
    ],
)
def test_the_words_between_the_names_decide(sentence, lang, text):
    assert sentence(text).lang == lang


def test_a_doubtful_sentence_goes_with_its_neighbours(engine):
    hindi = "Ravi ne khana khaya. {} Usne chaku se aam kata."
    english = "The board met on Monday. {} They signed the contract."
    for around, lang in ((hindi, "hi"), (english, "en")):
        assert [s.lang for s in engine.analyze(around.format("Ram aaya."))] == [lang] * 3


def test_a_clear_sentence_does_not(engine):
    text = "The board met on Monday. Ravi ne khana khaya. They signed the contract."
    assert [sentence.lang for sentence in engine.analyze(text)] == ["en", "hi", "en"]
