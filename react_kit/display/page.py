"""The fixed parts of an exported page: its head, its style and its script."""

from react_kit import markup
from react_kit.display.style import STEPPER

HEAD = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="generator" content="react-kit">
"""
HEAD += """<meta name="viewport" content="width=device-width,initial-scale=1">
<meta http-equiv="Content-Security-Policy"
 content="default-src 'none';img-src data:;style-src 'unsafe-inline';script-src 'unsafe-inline'">
<link rel="icon" href="data:,">
"""

STYLE = f"""{STEPPER}
:root {{ color-scheme: light dark; font: 15px/1.45 system-ui, sans-serif }}
[hidden] {{ display: none !important }}
main {{ max-width: 860px; margin: 28px auto; padding: 0 16px }}
h1 {{ font-size: 1.5em; line-height: 1.25; overflow-wrap: anywhere }}
summary, button {{ cursor: pointer }}
.episode {{ margin: 12px 0; padding: 12px 16px; border: 1px solid #8886; border-radius: 8px }}
.episode details {{ margin-top: 10px }}
.episode[open] > summary {{ margin-bottom: 12px }}
.controls {{ display: flex; flex-wrap: wrap; gap: 6px; align-items: center; margin-bottom: 12px }}
.controls input {{ flex: 1 1 12em; min-width: 0; height: 32px; margin: 0 8px;
  accent-color: #2563eb }}
.count {{ min-width: 4.5em; text-align: right }}
button {{ font: inherit; color: inherit; min-width: 4.6em; padding: 5px 0; background: #8882;
  border: 1px solid #8886; border-radius: 6px }}
button.next {{ color: white; background: #2563eb; border-color: #2563eb }}
.rk-pane {{ margin-top: 12px; max-height: 60vh }}
.old, .new {{ white-space: pre-wrap; overflow-wrap: anywhere; {markup.MONOSPACE} }}
.new::before {{ content: "New"; display: block; font: bold 0.9em system-ui, sans-serif }}
.new:empty {{ display: none }}
@media (scripting: none), print {{ .rk-pane {{ max-height: none }} }}
@media print {{ .controls {{ display: none }} .rk-beat[hidden] {{ display: block !important }} }}
"""

SCRIPT = """
for (const episode of document.querySelectorAll(".episode")) {
  const one = (selector) => episode.querySelector(selector);
  const beats = [...episode.querySelectorAll(".rk-beat")];
  const changes = [...episode.querySelectorAll("data")];
  const slider = one("input");
  let timer = null;

  const showPrompt = (step) => {
    let old = "", added = "";
    for (const change of changes.slice(0, step)) {
      old = (old + added).slice(0, change.dataset.keep);
      added = change.value;
    }
    one(".heading").textContent = changes[step - 1]?.dataset.heading ?? "There is no prompt.";
    one(".old").textContent = old || added;
    one(".new").textContent = old && added;
  };
  const show = (position) => {
    slider.value = position;  // The slider keeps it in range.
    const now = beats[slider.value - 1];
    beats.forEach((beat, index) => {
      beat.hidden = index >= slider.value;
      beat.classList.toggle("rk-now", beat === now);
    });
    one(".count").textContent = `${slider.value} of ${beats.length}`;
    one(".diagram").innerHTML = document.getElementById(`phase-${now.dataset.phase}`).innerHTML;
    one(".rk-story").innerHTML = now.querySelector("template").innerHTML;
    one(".rk-pane").scrollTop = 0;
    showPrompt(Math.max(1, now.dataset.step));
  };
  const pause = () => {
    clearInterval(timer);
    timer = null;
    one(".play").textContent = "Play";
  };
  const atEnd = () => slider.valueAsNumber === beats.length;
  const play = () => {
    if (atEnd()) show(1);
    one(".play").textContent = "Pause";
    timer = setInterval(() => { show(slider.valueAsNumber + 1); if (atEnd()) pause(); }, 1400);
  };
  const move = (by) => () => { pause(); show(slider.valueAsNumber + by); };

  one(".play").onclick = () => (timer ? pause() : play());
  one(".back").onclick = move(-1);
  one(".next").onclick = move(1);
  slider.oninput = move(0);
  for (const part of episode.querySelectorAll("[hidden]")) part.hidden = false;
  // Among several runs, each opens whole, so that the page can be read as a report.
  show(episode.matches("details") ? beats.length : 1);
}
"""
