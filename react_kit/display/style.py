"""Style sheets for what is live. A still view cannot have one: Jupyter would strip it."""

# Shared by the widget and the exported page.
STEPPER = """
.rk-stage { display: flex; flex-wrap: wrap; gap: 8px 20px; align-items: center }
.rk-stage > :first-child { flex: 0 1 clamp(320px, 64%, 440px) }
.rk-stage img { display: block }
.rk-story { flex: 1 1 170px; display: grid; gap: 6px }
.rk-title { font-size: 1.25em; font-weight: 700 }
.rk-soft { opacity: 0.75; font-size: 0.92em }
/* In a reversed column the scroll position starts at the end, where the newest text is. */
.rk-pane { display: flex; flex-direction: column-reverse; max-height: 340px; overflow-y: auto;
  padding: 0 2px }
.rk-pane.rk-tall { max-height: 680px }
.rk-pane.rk-steady { height: 300px; border-block: 1px solid #8886 }  /* What is below stays put. */
.rk-steady > div { margin-bottom: auto }
.rk-now > div:last-of-type { outline: 2px solid #888; outline-offset: -2px }
"""

WIDGETS = f"""{STEPPER}
.rk-live {{ box-sizing: border-box; max-width: 860px; padding: 12px 14px; gap: 8px;
  border: 1px solid #8886; border-radius: 8px; --jp-widgets-font-size: 14px }}
.rk-live .widget-html-content {{ line-height: 1.45; min-width: 0; font-size: 14px }}
.rk-live .widget-html {{ margin: 0 }}
.rk-live .widget-html:has(> .widget-html-content:empty), .rk-live > :first-child {{ display: none }}
.rk-live .widget-box {{ overflow: visible }}
.rk-live .rk-row {{ flex-wrap: wrap; align-items: center; gap: 4px }}
.rk-live .jupyter-button {{ width: auto; padding: 0 14px; border-radius: 6px; font-size: 14px;
  box-shadow: none }}
.rk-live .jupyter-button.mod-primary {{ color: white; background: #2563eb }}
.rk-live :is(button, select, input, textarea, .noUi-handle):focus-visible {{
  outline: 2px solid var(--jp-ui-font-color1, black) !important; outline-offset: 1px }}
.rk-live .jupyter-button:not(:focus-visible) {{ outline: none !important }}
.rk-live .widget-dropdown > select {{ appearance: auto; background-image: none }}
.rk-live .widget-play {{ width: auto }}
.rk-live .widget-slider {{ min-width: 12em }}
/* Play has only icons. Give its first button a name, and leave the others' work to the slider. */
.rk-live .widget-play button {{ width: 6.4em; padding: 0 }}
.rk-live .widget-play button:not(:first-child) {{ display: none }}
.rk-live .widget-play button::after {{ content: "Play"; margin-left: 2px }}
.rk-live .widget-play button:has(.fa-pause)::after {{ content: "Pause" }}
.rk-live .noUi-handle {{ background: #3b82f6 !important; border-color: #3b82f6 !important }}
.rk-live .widget-checkbox, .rk-live .widget-label {{ width: auto }}
.rk-live .widget-textarea, .rk-live .rk-wide {{ width: auto; flex: 1 1 auto }}
.rk-live textarea {{ font-family: var(--jp-code-font-family, monospace); padding: 6px 8px }}
.rk-live :is(textarea, select, input) {{ border-radius: 4px }}
.rk-live .rk-tabs {{ margin: 0; border-bottom: 1px solid #8886 }}
.rk-live .rk-tabs .jupyter-button {{ margin: 0; height: 32px; background: none; border-radius: 0;
  border-bottom: 3px solid transparent; box-shadow: none }}
.rk-live .rk-tabs .jupyter-button.mod-active {{ font-weight: 700; border-color: #3b82f6 }}
.rk-live .rk-group {{ flex: 1 1 150px; padding: 8px 10px; border-radius: 6px; background: #8881 }}
.rk-live .rk-stack {{ gap: 6px }}
.rk-live .rk-number {{ width: auto; margin-right: 12px }}
.rk-live .rk-number input {{ flex: none; width: 5em }}
.rk-live .rk-groups {{ flex-wrap: wrap; gap: 8px }}
.rk-live .rk-group .widget-checkbox {{ height: 24px; line-height: 24px; margin: 0 }}
"""
