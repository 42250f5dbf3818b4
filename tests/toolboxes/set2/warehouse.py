STOCK = {
    "BLT-20": {"desc": "hex bolts", "qty": 840, "bin": "A3", "unit_cost": 0.15, "supplier": "Ferrox"},
    "GLV-07": {"desc": "nitrile gloves", "qty": 36, "bin": "C1", "unit_cost": 4.5, "supplier": "Safehand"},
    "TAP-11": {"desc": "packing tape", "qty": 125, "bin": "B6", "unit_cost": 1.8, "supplier": "Wrapco"},
    "HNG-42": {"desc": "brass hinges", "qty": 14, "bin": "A9", "unit_cost": 3.25, "supplier": "Ferrox"},
}
SUPPLIERS = {
    "ferrox": {"contact": "Lotte Veen", "lead_time_days": 12, "min_order": 200},
    "safehand": {"contact": "Ravi Menon", "lead_time_days": 5, "min_order": 50},
    "wrapco": {"contact": "Jean Aubert", "lead_time_days": 8, "min_order": 75},
}
POS = []
BAD_SKU = {"status": "error", "message": "unknown sku"}


def sku_lookup(sku: str):
    if sku.upper() not in STOCK:
        return BAD_SKU
    return {"status": "ok", "result": STOCK[sku.upper()]}


def supplier_terms(supplier: str):
    if supplier.lower() not in SUPPLIERS:
        return {"status": "error", "message": "unknown supplier"}
    return {"status": "ok", "result": SUPPLIERS[supplier.lower()]}


def stock_report():
    return {"status": "ok", "result": [{"sku": k, "desc": v["desc"], "qty": v["qty"]} for k, v in STOCK.items()]}


def reorder(sku: str, qty: int):
    if sku.upper() not in STOCK:
        return BAD_SKU
    POS.append((sku, qty))
    return {"status": "ok", "po": f"PO-{9000 + len(POS)}"}


def move_to_bin(sku: str, bin: str):
    if sku.upper() not in STOCK:
        return BAD_SKU
    STOCK[sku.upper()]["bin"] = bin
    return {"status": "ok"}


def write_off(sku: str, qty: int, cause: str = "unspecified"):
    if sku.upper() not in STOCK:
        return BAD_SKU
    if qty > STOCK[sku.upper()]["qty"]:
        return {"status": "error", "message": "not that many in stock"}
    STOCK[sku.upper()]["qty"] -= qty
    return {"status": "ok", "remaining": STOCK[sku.upper()]["qty"]}


TOOLS = [sku_lookup, supplier_terms, stock_report, reorder, move_to_bin, write_off]
CHANGING = [reorder, move_to_bin, write_off]
