"""LIMS shim for the sample freezers."""

import json

_COLS = ["sample_id", "material", "volume_ul", "freezer", "study", "thaws"]
_SAMPLES = {
    r[0]: dict(zip(_COLS, r))
    for r in [
        ("SMP-081", "plasma", 450, "F1", "HEART", 1),
        ("SMP-082", "saliva", 1200, "F3", "SLEEP", 4),
        ("SMP-083", "plasma", 275, "F2", "SLEEP", 0),
        ("SMP-084", "serum", 60, "F1", "HEART", 6),
        ("SMP-085", "urine", 900, "F3", "GAIT", 2),
    ]
}
_FREEZERS = {"F1": (-79.5, "Basement", 36), "F2": (-62.5, "Cold Store", 112), "F3": (-20.5, "Prep Lab", 58)}
_STUDIES = {
    "HEART": {"investigator": "Dr Amara Voss", "funder": "Linden Trust"},
    "SLEEP": {"investigator": "Dr Teo Halloran", "funder": "Nocturne Fund"},
    "GAIT": {"investigator": "Dr Rhea Simic", "funder": "Stride Foundation"},
}


def sample_get(sample_id: str) -> str:
    """Return one sample as JSON.

    :param sample_id: barcode, ``SMP-nnn``
    :raises KeyError: unknown barcode
    """
    return json.dumps(_SAMPLES[sample_id.upper()])


def sample_index(material: str | None = None) -> str:
    """Return all samples as a JSON array.

    :param material: keep only this material
    """
    return json.dumps([s for s in _SAMPLES.values() if material in (None, s["material"])])


def freezer_probe(freezer: str) -> str:
    """Read a freezer's temperature, location and free slots.

    :param freezer: F1, F2 or F3
    """
    return "temperature: {} C\nlocation: {}\nfree slots: {}".format(*_FREEZERS[freezer.upper()])


def study_get(study: str) -> str:
    """Return the investigator and funder of a study as JSON."""
    return json.dumps(_STUDIES[study.upper()])


def aliquot(sample_id: str, volume_ul: int) -> str:
    """Draw off part of a sample.

    :param volume_ul: microlitres to draw
    """
    sample = _SAMPLES[sample_id.upper()]
    if volume_ul > sample["volume_ul"]:
        return json.dumps({"error": "insufficient volume"})
    sample["volume_ul"] -= volume_ul
    return json.dumps({"remaining_ul": sample["volume_ul"]})


def reshelve(sample_id: str, freezer: str) -> str:
    """Move a sample to another freezer."""
    freezer_probe(freezer)
    _SAMPLES[sample_id.upper()]["freezer"] = freezer.upper()
    return json.dumps({"status": "moved"})


def discard(sample_id: str) -> str:
    """Destroy a sample. Irreversible."""
    del _SAMPLES[sample_id.upper()]
    return json.dumps({"status": "discarded"})


TOOLS = [sample_get, sample_index, freezer_probe, study_get, aliquot, reshelve, discard]
CHANGING = [aliquot, reshelve, discard]
