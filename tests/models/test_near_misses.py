"""A sentence that only looks like the answer. A wrong answer is worse than none."""

import pytest

from react_kit import Agent, KnowledgeBase, MockLLM, calculator

MAYOR, FOUNDER = "Who is the mayor of Orn?", "Who founded Orn?"
HOUSES, TWICE = "How many houses does Orn have?", "What is twice the population of Orn?"
BUILT = "When was Orn built?"
VEL = "Vel is a town. Its population is 700. Its height is 90 feet. Its budget is 5 florins."


def ask(sentence, question):
    kb = KnowledgeBase({"Orn": f"Orn is a town. {sentence}", "Vel": VEL})
    trace = Agent(MockLLM(), [kb.search, calculator]).run(question)
    assert trace.stop_reason in {"answered", "gave_up"}
    return trace.answer


@pytest.mark.parametrize(
    ("sentence", "question"),
    [
        # Denials
        ("Ada Lee is not the mayor of Orn.", MAYOR),
        ("Neither Ada Lee nor Bo Dun founded Orn.", FOUNDER),
        ("Ada Lee nearly founded Orn.", FOUNDER),
        ("It lost 30 houses in a fire.", HOUSES),
        # Past holders
        ("Its former mayor is Ada Lee.", MAYOR),
        ("Its mayor was previously Ada Lee.", MAYOR),
        ("Until 1990, its mayor was Ada Lee.", MAYOR),
        ("Ada Lee was the mayor of Orn from 1950 to 1960.", MAYOR),
        # Conditions and hearsay
        ("If Ada Lee is the mayor of Orn, taxes rise.", MAYOR),
        ("Its mayor is Ada Lee unless Bo Dun returns.", MAYOR),
        ("Ada Lee could be the mayor of Orn.", MAYOR),
        ("Its mayor is Ada Lee or Bo Dun.", MAYOR),
        ("Ada Lee allegedly founded Orn.", FOUNDER),
        ("It is a myth that Ada Lee founded Orn.", FOUNDER),
        ('"Ada Lee founded Orn," said a liar.', FOUNDER),
        # Ranges and differences
        ("Its population is 200–300.", TWICE),
        ("Its population is more than 500.", TWICE),
        ("Its population is more than 500.", "Is the population of Orn 500?"),
        ("Its population is more than 500.", "Which has the larger population, Orn or Vel?"),
        ("It is 20 metres higher than Vel.", "How high is Orn?"),
        ("It has 30 more houses than Vel.", HOUSES),
        # Units
        ("Its height is 5 feet 6 inches.", "What is twice the height of Orn?"),
        ("Its height is 30 metres.", "Which is higher, Orn or Vel?"),
        ("Its height is 30 feet.", "Is the height of Orn 30 metres?"),
        ("Its height is 30 feet.", "How many metres higher is Vel than Orn?"),
        ("Its budget is 30 ducats.", "What is the budget of Orn plus the budget of Vel?"),
        # Other things with much the same name
        ("The mayor of Orn Bay is Bo Dun.", MAYOR),
        ("Its mayor is Ada Lee.", "Who is the mayor of New Orn?"),
        ("Its mayor is Ada Lee.", "Who is the mayor of Orn (Texas)?"),
        # A qualifier that the question adds
        ("Its population is 500.", "What was the population of Orn in 1900?"),
        ("Its population is 500.", "What was the population of Orn originally?"),
        ("Its mayor is Ada Lee.", "Who was previously the mayor of Orn?"),
        ("Its mayor is Ada Lee.", "Who is the deputy mayor of Orn?"),
        # Near is not in
        ("It lies outside Vel.", "Is Orn in Vel?"),
        ("It lies near Vel.", "Which town is Orn in?"),
        ("Its mayor is in Vel.", MAYOR),
        ("Its mayor is popular.", MAYOR),
        ("It is in debt.", "Where is Orn?"),
        ("It closed 40 houses.", HOUSES),
        ("It was founded in 1820.", "In what month was Orn founded?"),
        ("It was founded in Tay.", "Was Orn founded in Mur?"),
        ("Its well boils in a kettle.", "At what temperature does Orn's well boil?"),
        ("The Old Mill is a mill in Orn.", "What is the weather in Orn tomorrow?"),
        ("Vel won the Tay Cup.", "Did Orn win the Tay Cup?"),
        ("Ada Lee served as its mayor from 1998 to 2012.", MAYOR),
        ("Its mayor in 1990 was Ada Lee. Its mayor in 2020 was Bo Dun.", MAYOR),
        ("Although Vel is old, it has 40 houses.", HOUSES),
        # A qualifier on the fact
        ("Its sheep population is 40,000.", TWICE),
        ("It is the largest walled town in the world.", "What is the largest town?"),
        ("Its wall length is 20 km.", "What is the length of Orn?"),
        ("Its night mayor is Ada Lee.", MAYOR),
        ("In 1850 it had a population of 500.", TWICE),
        ("Ada Lee ran it until she left.", "Who runs Orn?"),
        ("Ada Lee lived in Orn.", "Where does Ada Lee live?"),
        ("It has 40 houses when the tide is out.", HOUSES),
        ("It has a population of 900 in summer.", TWICE),
        ("It is the oldest town in Vel after Tay.", "What is the oldest town in Vel?"),
        ("It is the oldest town in northern Vel.", "What is the oldest town in Vel?"),
        ("Its treasurer was Ada Lee.", "Who is the treasurer of Orn?"),
        ("It sold shoes.", "What does Orn sell?"),
        ("It is the largest hot town in the world.", "What is the largest cold town?"),
        ("It last flooded in 1707.", "When did Orn first flood?"),
        ("Wall height: 5 m.", "How high is Orn?"),
        ("It has 40 houses, not counting farms.", HOUSES),
        ("It has 40 houses, but only in summer.", HOUSES),
        ("It has 40 houses; this excludes farms.", HOUSES),
        ("It has 40 houses, as of 1850.", HOUSES),
        ("It has 40 houses (1850).", HOUSES),
        ("It has 40 houses (without farms).", HOUSES),
        ("Its population (1850) is 900.", TWICE),
        ("Population: 900 (1850).", TWICE),
        ("Its mayor is Ada Lee, according to a rumour.", MAYOR),
        # An "it" that could be either
        ("It has a church. It was built in 1900.", BUILT),
        ("It has a church. It is old. It was built in 1900.", BUILT),
        ("It has two churches. They were built in 1900.", BUILT),
        ("There is a church in Orn. It was built in 1900.", BUILT),
        ("Its main sight is the Tay Bridge. It was built in 1900.", BUILT),
        ("It has a church. Its height is 40 metres.", "How high is Orn?"),
        # A "no" with no evidence
        ("Ada Lee is a resident of Orn.", "Is Bo Dun a resident of Orn?"),
        ("It makes jam.", "Does Orn make honey?"),
        ("It has about 500 houses.", "Does Orn have 498 houses?"),
        ("It was founded in 1996.", "Was Orn founded in July?"),
        ("It was founded in 1996.", "Was Orn founded on 5 May 1996?"),
        # Something else that it does not say
        ("It had 28 houses.", "How many houses did Orn burn?"),
        ("The first person to sail to Vel was Ada.", "Who was the second person to sail to Vel?"),
        ("It is in the Twin States.", "Which state is Orn in?"),
        ("It is 40 metres high.", "How high is lower Orn?"),
        ("The Tay Bridge stands nearby. It was built in 1900.", "When was Orn built?"),
        ("Its church is old. It was built in 1900.", "When was Orn built?"),
        ("Ada Lee was born in Tay.", "In which town was Ada Lee born?"),
        ("Bo was born in 1867. Bo died in 1934.", "How old was Bo when he died?"),
    ],
)
def test_it_gives_up(sentence, question):
    assert ask(sentence, question) is None


def test_a_first_name_will_do_until_someone_else_has_it():
    kb = KnowledgeBase({"Ada Lee": "Ada Lee is a baker. She was born in 1950."})
    agent = Agent(MockLLM(), [kb.search])
    assert agent.run("When was Ada born?").answer == "1950"
    kb.add("Acme", "Acme is a firm. Ada Kim founded it.")
    assert agent.run("When was Ada born?").answer is None
    assert agent.run("When was Ada Lee born?").answer == "1950"


def test_a_numbered_name_is_another_thing():
    kb = KnowledgeBase({"Petrel II": "The Petrel II is a ship. It is 63 metres long."})
    assert Agent(MockLLM(), [kb.search]).run("How long is the Petrel?").answer is None


@pytest.mark.parametrize(
    ("sentence", "question", "answer"),
    [
        ("Its mayor was Ada Lee. Its mayor is now Bo Dun.", MAYOR, "Bo Dun"),
        ("Its mayor was Ada Lee. Its mayor is now Bo Dun.", "Who was the mayor of Orn?", "Ada Lee"),
        ("Ada Lee was the mayor of Orn from 1950 to 1960.", "Who was Orn's mayor?", "Ada Lee"),
        ("It was founded by Bo Dun, not by Ada Lee.", FOUNDER, "Bo Dun"),
        ("It has 200 to 300 houses.", HOUSES, "200 to 300 houses"),
        ("It was founded in 1820 or 1821.", "When was Orn founded?", "1820 or 1821"),
        ("Its population is nearly 500.", TWICE, "1000"),
        ("Its height is 30 feet.", "How many feet higher is Vel than Orn?", "60 feet"),
        ("Its estimated population is 500.", TWICE, "1000"),
        ("Its population was 40 in 1900. It has 500 inhabitants.", TWICE, "1000"),
        ("It floods at 30 °C.", "At what temperature does Orn flood?", "30 °C"),
        ("Founded by Bo Dun and named by Ada Lee, it is small.", FOUNDER, "Bo Dun"),
        ("Bo Dun led it until 2021. Now Ada Lee leads it.", "Who leads Orn?", "Ada Lee"),
        ("It was founded on 18 July 1996.", "Was Orn founded in July?", "yes"),
        ("It was founded by Ada Lee and featuring Bo Dun.", FOUNDER, "Ada Lee"),
        ("Its temperature is minus 5 °C.", "What is the temperature of Orn?", "-5 °C"),
        ("Orn and Vel built the Tay Bridge.", "Who built the Tay Bridge?", "Orn and Vel"),
        ("It has a church. Orn was built in 1900.", BUILT, "1900"),
        ("It has an area of 5 acres. It was built in 1900.", BUILT, "1900"),
        ("It is 40 metres (131 feet) high.", "How high is Orn?", "40 metres"),
        ("It lies near Vel.", "Where is Orn?", "near Vel"),
        ("It lies near Vel.", "Is Orn near Vel?", "yes"),
        ("It lies near Vel.", "Which town is Orn near?", "Vel"),
    ],
)
def test_it_says_no_more_than_the_page_does(sentence, question, answer):
    assert ask(sentence, question) == answer


def test_it_names_the_word_that_was_left_over():
    kb = KnowledgeBase({"Orn": "Orn is a desert. It is the largest hot desert in the world."})
    trace = Agent(MockLLM(), [kb.search]).run("What is the largest desert?")
    assert 'I read Orn, but could not account for "hot".' in trace.steps[-1].thought


def test_when_it_gives_up_it_quotes_the_closest_passage_and_its_source():
    said = "Because the Tay kept flooding, a dyke went up under Ada Lee."
    kb = KnowledgeBase({"Orn": f"Orn is a town. {said} It has a market.", "Vel": VEL})
    trace = Agent(MockLLM(), [kb.search]).run("Why did a dyke go up beside the Tay?")
    assert trace.answer is None
    assert f'from [Orn], is: "{said}"' in trace.steps[-1].thought
