"""On-call helpers (backed by a fake cluster)."""

from __future__ import annotations


class NotFound(Exception):
    pass


SERVICES = {
    "checkout": {"health": "healthy", "version": "4.2.1", "replicas": 6, "node": "node-a", "metrics": {"cpu_percent": 71, "latency_ms": 180}},
    "mailer": {"health": "crashing", "version": "1.9.0", "replicas": 2, "node": "node-b", "metrics": {"cpu_percent": 12, "latency_ms": 950}},
    "auth": {"health": "healthy", "version": "7.0.3", "replicas": 4, "node": "node-a", "metrics": {"cpu_percent": 33, "latency_ms": 45}},
    "thumbnailer": {"health": "degraded", "version": "2.5.8", "replicas": 3, "node": "node-c", "metrics": {"cpu_percent": 94, "latency_ms": 620}},
}
NODES = {
    "node-a": {"region": "Frankfurt", "memory_gb": 128, "os": "Debian"},
    "node-b": {"region": "Oregon", "memory_gb": 64, "os": "Alpine"},
    "node-c": {"region": "Singapore", "memory_gb": 256, "os": "Ubuntu"},
}


def describe_service(service: str) -> dict:
    """Describe a service.

    Parameters
    ----------
    service : str
        Name of the service.

    Returns
    -------
    dict
        Health, version, replica count, node and metrics.
    """
    if service not in SERVICES:
        raise NotFound(f"service {service!r} not found")
    return SERVICES[service]


def describe_node(node: str) -> dict:
    """Describe a machine in the cluster, e.g. node-x."""
    if node not in NODES:
        raise NotFound(f"node {node!r} not found")
    return NODES[node]


def ls_services() -> dict:
    """Summarise all services."""
    items = [{"name": n, "health": s["health"], "replicas": s["replicas"]} for n, s in SERVICES.items()]
    return {"items": items, "next_page": None}


def restart(service: str, force: bool = False) -> dict:
    """Restart a service.

    Parameters
    ----------
    service : str
        Name of the service.
    force : bool
        Kill it without waiting for requests to drain.
    """
    describe_service(service)["health"] = "healthy"
    return {"restarted": service, "forced": force}


def scale(service: str, replicas: int) -> dict:
    """Set how many replicas of a service run."""
    describe_service(service)["replicas"] = replicas
    return {"service": service, "replicas": replicas}


def deploy(service: str, version: str) -> dict:
    """Roll out a given version of a service."""
    describe_service(service)["version"] = version
    return {"service": service, "version": version}


TOOLS = [describe_service, describe_node, ls_services, restart, scale, deploy]
CHANGING = [restart, scale, deploy]
