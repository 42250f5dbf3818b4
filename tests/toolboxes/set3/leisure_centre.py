"""Class bookings at the leisure centre. Tools are methods of one object."""


class BookingError(RuntimeError):
    pass


class Centre:
    def __init__(self):
        self.classes = {
            "spin": {"coach": "Tamsin", "day": "Monday", "starts": "18:15", "spaces": 4, "fee": 7.5},
            "pilates": {"coach": "Ravi", "day": "Wednesday", "starts": "09:30", "spaces": 0, "fee": 9.25},
            "boxing": {"coach": "Dee", "day": "Monday", "starts": "19:45", "spaces": 11, "fee": 12.0},
            "zumba": {"coach": "Tamsin", "day": "Saturday", "starts": "10:00", "spaces": 6, "fee": 5.5},
        }
        self.members = {
            6021: {"name": "Colm Devlin", "plan": "off-peak", "expires": "2027-01-31", "favourite_class": "boxing"},
            6034: {"name": "Yara Haddad", "plan": "premium", "expires": "2026-09-15", "favourite_class": "zumba"},
            6048: {"name": "Bo Lindahl", "plan": "student", "expires": "2026-12-01", "favourite_class": "spin"},
        }
        self.enrolled = {(6034, "pilates"), (6021, "spin")}

    def class_details(self, class_name: str) -> dict:
        """Coach, day, start time, free spaces and fee for a class."""
        if class_name.lower() not in self.classes:
            raise BookingError(f"We don't run {class_name}")
        return self.classes[class_name.lower()]

    def timetable(self, day: str = "") -> list:
        """The week's classes, or one day's (e.g. Friday)."""
        return [{"class": n, **c} for n, c in self.classes.items() if day.title() in ("", c["day"])]

    def membership(self, member_no: int) -> dict:
        """A member's name, plan, expiry date and favourite class."""
        if member_no not in self.members:
            raise BookingError("Unknown member number")
        return self.members[member_no]

    def enrol(self, member_no: int, class_name: str) -> str:
        """Sign a member up for a class."""
        member, details = self.membership(member_no), self.class_details(class_name)
        if not details["spaces"]:
            raise BookingError("Class is full")
        details["spaces"] -= 1
        self.enrolled.add((member_no, class_name.lower()))
        return f"{member['name']} is in for {class_name}."

    def withdraw(self, member_no: int, class_name: str) -> str:
        """Take a member out of a class."""
        if (member_no, class_name.lower()) not in self.enrolled:
            raise BookingError("They aren't in that class")
        self.enrolled.remove((member_no, class_name.lower()))
        self.class_details(class_name)["spaces"] += 1
        return "Withdrawn."

    def pause_membership(self, member_no: int, weeks: int) -> str:
        """Suspend a membership for a number of weeks."""
        self.membership(member_no)["paused_weeks"] = weeks
        return f"Paused for {weeks} weeks."


_c = Centre()
CHANGING = [_c.enrol, _c.withdraw, _c.pause_membership]
TOOLS = [_c.class_details, _c.timetable, _c.membership, *CHANGING]
