"""Shared to-do list for our flat."""

tasks = [
    {"id": 1, "text": "descale the kettle", "who": "Priya", "due": "Saturday", "points": 2, "done": False, "tags": ["kitchen"]},
    {"id": 2, "text": "mow the lawn", "who": "Gus", "due": "Sunday", "points": 8, "done": False, "tags": ["outdoor", "weekly"]},
    {"id": 3, "text": "take out recycling", "who": "Wen", "due": "Tuesday", "points": 3, "done": True, "tags": ["weekly"]},
    {"id": 4, "text": "defrost the freezer", "who": "Gus", "due": "Friday", "points": 6, "done": False, "tags": ["kitchen", "yearly"]},
]
scores = {"priya": 41, "gus": 17, "wen": 58}


def show_task(task_id: int):
    '''one task by its number'''
    for t in tasks:
        if t["id"] == task_id:
            return t
    raise IndexError("no task %d" % task_id)


def todo_list(who: str = ""):
    '''tasks that are not done yet, for everyone or for one flatmate'''
    return [t for t in tasks if not t["done"] and who.lower() in ("", t["who"].lower())]


def score(flatmate: str):
    '''a flatmate's score so far'''
    if flatmate.lower() not in scores:
        return "Never heard of " + flatmate
    return "%s has a score of %d." % (flatmate.title(), scores[flatmate.lower()])


def new_task(text: str, who: str = "anyone", points: int = 1):
    '''add a task to the list'''
    tasks.append({"id": tasks[-1]["id"] + 1, "text": text, "who": who, "due": None, "points": points, "done": False, "tags": []})
    return "added as task %d" % tasks[-1]["id"]


def tick_off(task_id: int):
    '''mark a task as done'''
    show_task(task_id)["done"] = True
    return "nice one"


def postpone(task_id: int, day: str):
    '''push a task back to another day of the week'''
    show_task(task_id)["due"] = day.title()
    return "now due " + day.title()


TOOLS = [show_task, todo_list, score, new_task, tick_off, postpone]
CHANGING = [new_task, tick_off, postpone]
