"""The bar chart in the docs."""

from pathlib import Path

TITLES = {
    "boardgameio": "boardgame.io",
    "colyseus": "Colyseus",
    "tls": "cardhall, TLS",
    "websocket": "cardhall, WebSocket",
    "plain": "cardhall, plain",
    "floor": "the floor",
}
PANELS = {"cpu_us": ("CPU a move", "µs"), "seated_kib": ("Memory a seated player", "KiB")}


def write_chart(path: Path, figures: dict[str, dict[str, float]]) -> None:
    parts = ['<rect width="760" height="228" rx="8" fill="#fff" stroke="#d0d7de"/>']
    for column, (key, (title, unit)) in enumerate(PANELS.items()):
        left, most = 145 + 310 * column, max(figures[name][key] for name in TITLES)
        parts.append(f'<text x="{left}" y="28" font-weight="bold">{title}</text>')
        for row, (name, label) in enumerate(TITLES.items()):
            value, y = figures[name][key], 44 + 29 * row
            width, colour = 225 * value / most, "#cf222e" if "cardhall" in label else "#8c959f"
            if not column:
                parts.append(f'<text x="135" y="{y + 15}" text-anchor="end">{label}</text>')
            figure = f"{value:.{int(value < 10)}f} {unit}"
            parts += [
                f'<rect x="{left}" y="{y}" width="{width:.1f}" height="20" fill="{colour}"/>',
                f'<text x="{left + width + 6:.1f}" y="{y + 15}">{figure}</text>',
            ]
    style = 'font-family="sans-serif" font-size="13" fill="#1f2328"'
    head = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 760 228" width="760" {style}>'
    path.write_text("\n".join([head, *parts, "</svg>\n"]), "utf-8")
