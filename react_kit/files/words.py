"""Everyday words that tell a part of an article from the name of a new one."""


def phrases(text: str) -> frozenset[str]:
    return frozenset(phrase.strip() for phrase in text.split(","))


# The header of a table of attributes: | Property | Value |
LABEL_COLUMNS = phrases("attribute, property, fact, field, key, label, detail, statistic, stat")
VALUE_COLUMNS = phrases("value, values")

# A row with such a label sums up the others.
TOTALS = phrases("all, average, combined, grand, mean, overall, subtotal, sum, total, totals")
# The columns that a Currency column beside them gives a unit to.
MONEY = phrases("amount, balance, budget, cost, fee, price, revenue, salary, total, value")

# The rows of a table of attributes.
ATTRIBUTES = phrases("""
    age, area, author, born, budget, capital, colour, color, country, currency, date, depth,
    diameter, died, diet, director, elevation, employees, founded, founder, genre, habitat,
    headquarters, height, language, languages, largest city, length, lifespan, location, mass,
    mayor, mouth, name, nationality, occupation, official language, opened, pages, population,
    president, price, published, publisher, region, size, source, speed, type, weight, width
""")

POSTS = phrases("author, director, founder, mayor, president, publisher")  # These are values too.

# Headings that open or close an article, or a whole collection of them.
BOOKENDS = phrases("""
    about, conclusion, external links, further reading, introduction, notes, overview, references,
    see also, sources, summary, contents
""")

# The headings of an article's sub-sections.
ASPECTS = phrases("""
    achievements, agriculture, appearance, architecture, awards, background, behavior, behaviour,
    biography, career, causes, characteristics, characters, childhood, climate, conservation,
    construction, course, culture, death, definition, demographics, description, design, details,
    discovery, early life, early years, ecology, economy, education, effects, etymology, examples,
    facts, family, features, food, fun facts, geography, geology, government, history, industry,
    key facts, landmarks, later life, legacy, life, origin, origins, people, personal life, plot,
    politics, products, properties, quick facts, reception, religion, reproduction, sport,
    structure, themes, timeline, tourism, transport, trivia, uses, wildlife, works
""")
SECTIONS = ATTRIBUTES | BOOKENDS | ASPECTS
