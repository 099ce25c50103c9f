"""What a server holds, in figures and in sentences."""

from bowers.app.admin.protocol import AdminStatus
from bowers.app.admin.repository import AdminRepository
from bowers.core.words import counted


def in_bytes(size: int) -> str:
    scale, unit = (1e9, "GB") if size >= 1e9 else (1e6, "MB") if size >= 1e6 else (1e3, "kB")
    return f"{size / scale:,.1f} {unit}"


def retention(days: int | None) -> str:
    return f"Finished games are stored for {counted(days, 'day') if days else 'ever'}."


async def status(store: AdminRepository, backups: str | None) -> AdminStatus:
    counts, disk, days = await store.counts(), await store.disk(), await store.days()
    size = f"The database takes {in_bytes(disk.used)}"
    size += f", of which {in_bytes(disk.reusable)} is free for reuse." if disk.reusable else "."
    size += "" if disk.free is None else f" Its disk has {in_bytes(disk.free)} free."
    held = ", ".join(counted(count, noun) for noun, count in counts.items())
    return {
        "counts": counts,
        "database_bytes": disk.used,
        "reusable_bytes": disk.reusable,
        "free_bytes": disk.free,
        "days": days,
        "lines": [f"{held}.", size, retention(days), *filter(None, [backups])],
    }
