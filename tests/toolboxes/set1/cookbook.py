"""Family recipes and a bit of nutrition."""

RECIPES = {
    "dal": {"cuisine": "Indian", "minutes": 40, "serves": 4, "main_ingredient": "lentils", "ingredients": ["lentils", "onion", "turmeric", "ghee"]},
    "shakshuka": {"cuisine": "Tunisian", "minutes": 25, "serves": 2, "main_ingredient": "eggs", "ingredients": ["eggs", "tomato", "paprika"]},
    "mushroom risotto": {"cuisine": "Italian", "minutes": 55, "serves": 3, "main_ingredient": "rice", "ingredients": ["rice", "mushrooms", "stock", "parmesan", "butter"]},
    "pesto pasta": {"cuisine": "Italian", "minutes": 15, "serves": 6, "main_ingredient": "spaghetti", "ingredients": ["spaghetti", "basil", "pine nuts"]},
}
FOODS = {"lentils": (116, 9.1, 0.4), "eggs": (155, 12.6, 10.6), "rice": (130, 2.7, 0.3), "spaghetti": (158, 5.8, 0.9), "parmesan": (431, 38.5, 28.6)}
SWAPS = {"ghee": "coconut oil", "eggs": "silken tofu", "parmesan": "nutritional yeast", "rice": "pearl barley", "lentils": "split peas"}


def recipe(dish):
    """Get a recipe: cuisine, cooking time, servings and ingredients."""
    if dish.lower() not in RECIPES:
        return {"error": "not in the book", "try": list(RECIPES)}
    return RECIPES[dish.lower()]


def browse(cuisine=""):
    """Browse the dishes in the book, optionally for one cuisine."""
    return [
        {"dish": name, "cuisine": r["cuisine"], "minutes": r["minutes"]}
        for name, r in RECIPES.items()
        if cuisine.lower() in r["cuisine"].lower()
    ]


def nutrition(food):
    """Nutrition facts per 100 g of an ingredient."""
    if food.lower() not in FOODS:
        return f"Sorry, I have no data on {food}."
    return "calories: {}\nprotein: {} g\nfat: {} g".format(*FOODS[food.lower()])


def substitute(ingredient):
    """Suggest what to use instead of an ingredient."""
    if ingredient.lower() not in SWAPS:
        return f"Sorry, I don't know a substitute for {ingredient}."
    return f"Try {SWAPS[ingredient.lower()]} instead."


TOOLS = [recipe, browse, nutrition, substitute]
CHANGING = []
