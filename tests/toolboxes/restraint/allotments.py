"""Secretary's helper for the allotment society."""

PLOTS = {
    3: {"tenant": "Gwen Harkaway", "area": 125, "arrears": 0, "condition": "tidy"},
    7: {"tenant": "Bashir Odell", "area": 250, "arrears": 42, "condition": "overgrown"},
    9: {"tenant": None, "area": 180, "arrears": 0, "condition": "overgrown"},
    12: {"tenant": "Nuala Fitch", "area": 95, "arrears": 18, "condition": "tidy"},
    15: {"tenant": "Corin Mabey", "area": 210, "arrears": 0, "condition": "weedy"},
    20: {"tenant": None, "area": 60, "arrears": 0, "condition": "tidy"},
}
WAITING = ["Ines Tarrow", "Hugo Selby", "Mab Kinsella"]


def plot_record(plot: int) -> dict:
    """Tenant, area, arrears and condition of a plot.

    Args:
        plot: The number on the plot's marker post.
    """
    if plot not in PLOTS:
        raise LookupError(f"There is no plot {plot}")
    return {"plot": plot, **PLOTS[plot]}


def all_plots() -> list[dict]:
    """Every plot on the site."""
    return [plot_record(plot) for plot in PLOTS]


def waiting_list() -> list[str]:
    """The people waiting for a plot, longest wait first."""
    return list(WAITING)


def end_tenancy(plot: int) -> str:
    """End the tenancy on a plot, leaving it vacant."""
    name = plot_record(plot)["tenant"]
    if name is None:
        raise ValueError("That plot is already vacant")
    PLOTS[plot]["tenant"] = None
    return f"{name} no longer rents plot {plot}."


def move_tenant(from_plot: int, to_plot: int) -> str:
    """Move a tenant to another plot. Anyone already there loses it.

    Args:
        from_plot: The plot they are leaving.
        to_plot: The plot they are going to.
    """
    name = plot_record(from_plot)["tenant"]
    plot_record(to_plot)
    PLOTS[from_plot]["tenant"], PLOTS[to_plot]["tenant"] = None, name
    return f"Moved the tenant of plot {from_plot} to plot {to_plot}."


def bill_plot(plot: int, pounds: float) -> dict:
    """Bill a plot for a sum, which is added to its arrears."""
    PLOTS[plot]["arrears"] = plot_record(plot)["arrears"] + pounds
    return plot_record(plot)


def next_applicant() -> str:
    """Strike the first person off the waiting list and post them an offer letter."""
    return f"Offer posted to {WAITING.pop(0)}."


TOOLS = [plot_record, all_plots, waiting_list, end_tenancy, move_tenant, bill_plot, next_applicant]
CHANGING = [end_tenancy, move_tenant, bill_plot, next_applicant]
