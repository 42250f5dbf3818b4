# till helpers, The Crooked Heron

TABS = {
    4: {"name": "Dot", "owing": 27.5, "server": "Kieran"},
    6: {"name": "Quiz team", "owing": 88.0, "server": "Yasmin"},
    11: {"name": "Fergus", "owing": 9.6, "server": "Kieran"},
    14: {"name": "Hen party", "owing": 164.2, "server": "Lotte"},
}
MENU = {"stout": 5.4, "cider": 4.8, "lemonade": 2.5, "crisps": 1.3}


def view_tab(tab: int):
    return {"tab": tab, **TABS[tab]} if tab in TABS else {"error": "no such tab"}


def open_tabs():
    return [view_tab(tab) for tab in TABS]


def price_of(item: str):
    return MENU.get(item.lower(), {"error": "not on the menu"})


def ring_up(tab: int, item: str, quantity: int = 1):
    """Put drinks or snacks on a tab."""
    if tab not in TABS or item.lower() not in MENU:
        return {"error": "unknown tab or item", "menu": list(MENU)}
    TABS[tab]["owing"] = round(TABS[tab]["owing"] + MENU[item.lower()] * quantity, 2)
    return view_tab(tab)


def discount_tab(tab: int, percent: int):
    if tab not in TABS or not 0 < percent <= 100:
        return {"error": "unknown tab or bad percent"}
    TABS[tab]["owing"] = round(TABS[tab]["owing"] * (100 - percent) / 100, 2)
    return view_tab(tab)


def merge_tabs(keep: int, absorb: int):
    """Everything on `absorb` goes onto `keep`, and `absorb` disappears."""
    if keep == absorb or keep not in TABS or absorb not in TABS:
        return {"error": "need two different open tabs"}
    TABS[keep]["owing"] += TABS.pop(absorb)["owing"]
    return view_tab(keep)


def total_up(tab: int):
    """Charges the card behind the bar and closes the tab."""
    if tab not in TABS:
        return {"error": "no such tab"}
    return {"charged": TABS.pop(tab)["owing"]}


TOOLS = [view_tab, open_tabs, price_of, ring_up, discount_tab, merge_tabs, total_up]
CHANGING = [ring_up, discount_tab, merge_tabs, total_up]
