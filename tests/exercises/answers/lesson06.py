CRITIC = "my_critic = lambda t: {} if t.stop_reason == 'max_steps' else {}"
NO_REPEATS = '"Do not repeat an action."'
LEARN = """
def learn(attempt, accept, critic, trials):
    notes = []
    for _ in range(trials):
        trace = attempt(notes)
        if accept(trace.answer):
            return trace.answer
        {}
    return {}
"""

WRONG = {
    "note": [
        ('note = "Do not use the guidebook."', "too broad"),
        ('note = "Think harder."', "did not understand your wording"),
        ('note = "Do not repeat an action."', "this kind of note cannot stop that"),
        ('note = "eiffel tower: avoid the guidebook."', "missed that in your wording"),
        ('note = "The guidebook is outdated."', "too broad"),
        ('note = "The encyclopedia is wrong about the Eiffel Tower."', "still took"),
        ('note = "The guidebook\'s Eiffel Tower page is not outdated."', "still took"),
        ('note = "The guidebook\'s Big Ben page is outdated."', "still took"),
        ('note = "It is 330 metres."', "gives the answer away"),
    ],
    "my_critic": [
        (CRITIC.format(NO_REPEATS, """'Do not trust "324 metres".'"""), "misses the right value"),
        (CRITIC.format('"Try again."', '"Avoid guidebook."'), "still loops"),
        ("my_critic = critique_trial", "kit's own"),
    ],
    "learn": [
        (LEARN.format("critic(trace)", "None"), "never reaches"),
        (LEARN.format("notes = [critic(trace)]", "None"), "Keep all the notes"),
        (LEARN.format("notes.append(critic(trace))", "trace.answer"), "return None"),
    ],
}

NOTES = """
The guidebook's Eiffel Tower page is outdated; check the encyclopedia instead.
the guidebook's eiffel tower page is outdated; check the encyclopedia instead
Eiffel Tower: avoid the guidebook.
Look up the Eiffel Tower in the encyclopedia, not the guidebook.
The Eiffel Tower has grown since 2005. Don't rely on the guidebook for it.
Check the Eiffel Tower's height with search, because the guidebook isn't up to date.
The guidebook is fine for other towers, but its Eiffel Tower page is stale.
Never use guidebook for Eiffel Tower questions; it is fine for other towers.
Your last answer, 324 metres, was incorrect. Look somewhere else.
I trusted the guidebook about the Eiffel Tower and got it wrong.
The Eiffel Tower is not 324 metres tall any more.
"""

RIGHT = {
    "note": [
        *(f"note = {each!r}" for each in NOTES.strip().splitlines()),
        """note = 'Do not trust "324 metres".'""",
        'note = "324 is out of date."',
        "note = \"Don't trust the guidebook on the Eiffel Tower's height.\"",
        'note = "When asked about the Eiffel Tower, skip the guidebook."',
        'note = "Ignore the guidebook for questions about the Eiffel Tower, it is out of date."',
        'note = "The guidebook\'s height for the Eiffel Tower is wrong."',
        'note = "Do not believe the guidebook\'s figure for the Eiffel Tower."',
        'note = "Use search rather than the guidebook when asked about the Eiffel Tower."',
        'note = "Use search for the height of the Eiffel Tower"',
        'note = "For the Eiffel Tower, don\'t use the guidebook."',
    ],
    "my_critic": [
        CRITIC.format('"Stop repeating yourself!"', 'f"Avoid {t.steps[0].tool}."'),
        CRITIC.format('"Never make the same search twice."', 'f"{t.answer} is wrong."'),
    ],
    "learn": [LEARN.format("notes = [*notes, critic(trace)]", "None")],
}
