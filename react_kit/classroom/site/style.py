"""The style sheet of the front page and the lessons for reading, in light and dark."""

from pygments.formatters import HtmlFormatter

from react_kit import markup


def _code_colours(theme: str) -> str:
    return "\n".join(HtmlFormatter(style=theme).get_token_style_defs(".highlight"))


STYLE = f"""
:root {{ color-scheme: light dark; font: 16px/1.55 system-ui, sans-serif;
  --ink: #1c2330; --soft: #566074; --paper: #fff; --tint: #f4f6fa; --rule: #dde2eb;
  --link: #1d56d8 }}
{_code_colours("xcode")}
@media (prefers-color-scheme: dark) {{
  :root {{ --ink: #e4e8f0; --soft: #9ea8ba; --paper: #14171d; --tint: #1d222b; --rule: #303744;
    --link: #8ab4ff }}
  .highlight span {{ color: inherit }}
  {_code_colours("github-dark")}
}}
* {{ box-sizing: border-box }}
body {{ max-width: 860px; margin: 0 auto; padding: 0 20px 48px; color: var(--ink);
  background: var(--paper) }}
h1 {{ font-size: 2.2em; line-height: 1.15; letter-spacing: -0.02em; margin: 1em 0 0.5em }}
h2 {{ font-size: 1.4em; line-height: 1.25; margin: 1.9em 0 0.5em }}
h3 {{ font-size: 1.1em; margin: 1.6em 0 0.4em }}
a {{ color: var(--link); text-underline-offset: 3px }}
img {{ max-width: 100% }}
pre, code {{ {markup.MONOSPACE} }}
pre {{ margin: 0; font-size: 13px; line-height: 1.5; white-space: pre-wrap;
  overflow-wrap: anywhere }}
pre code {{ font-size: 1em }}
:not(pre) > code {{ overflow-wrap: anywhere; padding: 1px 4px; border-radius: 4px;
  background: var(--tint) }}
.button {{ padding: 6px 16px; border: 1px solid var(--rule); border-radius: 7px; font-weight: 600;
  text-decoration: none; white-space: nowrap; text-align: center }}
.button:hover {{ border-color: var(--link) }}
.button.run {{ color: #fff; background: #2563eb; border-color: #2563eb }}
.soft {{ color: var(--soft) }}

/* The front page */
.opening {{ display: grid; grid-template-columns: repeat(auto-fit, minmax(min(320px, 100%), 1fr));
  gap: 20px 40px; align-items: center; margin-top: 56px }}
.opening h1 {{ margin-top: 0; font-size: 2.6em }}
.opening .button {{ display: inline-block; padding: 10px 22px }}
.opening figure {{ margin: 0; font-size: 13.5px }}
.opening figure b + div {{ flex-basis: 12em !important }}
.lessons {{ list-style: none; margin: 0; padding: 0; border-bottom: 1px solid var(--rule) }}
.lessons li {{ display: flex; flex-wrap: wrap; gap: 8px 16px; align-items: center; padding: 16px 0;
  border-top: 1px solid var(--rule) }}
.about {{ flex: 1 1 24em; min-width: 0; overflow-wrap: break-word }}
.about h3, .about p {{ margin: 0 }}
.about p {{ font-size: 0.92em }}
.links {{ min-width: 15.2em; display: flex; gap: 8px; align-items: center; font-size: 0.92em }}
.about .need {{ margin-top: 6px; padding-left: 8px; border-left: 3px solid rgb({markup.ORANGE}) }}
.links .button {{ width: 5em; padding-inline: 0 }}
.links .soft {{ min-width: 4.2em; white-space: nowrap }}
.notes {{ display: grid; grid-template-columns: repeat(auto-fit, minmax(220px, 1fr)); gap: 0 32px;
  font-size: 0.92em }}
.notes h3 {{ margin-top: 0.6em }}
.notes p {{ margin-top: 0 }}
footer, .aside {{ margin-top: 16px; font-size: 0.88em }}

/* A lesson, under the class names that nbconvert gives its parts */
nav {{ display: flex; gap: 16px; justify-content: space-between; align-items: center;
  padding: 14px 0; border-bottom: 1px solid var(--rule); font-size: 0.92em }}
main + nav {{ margin-top: 40px; border-top: 1px solid var(--rule); border-bottom: 0 }}
.code_cell {{ margin: 16px 0 }}
.input_area pre, .text_cell pre {{ padding: 10px 14px; border: 1px solid var(--rule);
  border-radius: 7px; background: var(--tint) }}
.output_area {{ margin-top: 8px; font-size: 14.5px; overflow-x: auto }}
.output_area pre {{ padding: 2px 15px }}
.output_area [style*="white-space:pre;"] {{ white-space: pre-wrap !important;
  overflow-wrap: anywhere }}
.text_cell {{ overflow-wrap: break-word; overflow-x: auto }}
.text_cell table {{ border-collapse: collapse; margin: 12px 0 }}
.text_cell :is(th, td) {{ padding: 6px 12px; border-bottom: 1px solid var(--rule);
  text-align: left; vertical-align: top }}
blockquote {{ margin: 16px 0; padding: 1px 16px; border-left: 4px solid var(--rule);
  background: var(--tint) }}
.predicted > summary {{ margin-top: 8px; color: var(--link); cursor: pointer }}
.rk-how {{ display: none }}  /* How to start a widget. */
a[rel=next] {{ text-align: right }}

/* A table that is too wide becomes a list of rows, with its heading beside each value. */
.stacked, .stacked :is(tbody, tr) {{ display: block }}
.stacked thead {{ display: none }}
.stacked tr {{ padding: 8px 0; border-bottom: 1px solid var(--rule) }}
.stacked td {{ display: flow-root; padding: 1px 4px 1px 38% !important; border: 0 !important;
  overflow-wrap: anywhere }}
.stacked td::before {{ content: attr(data-heading); float: left; width: 58%; margin-left: -61%;
  color: var(--soft); font-size: 0.9em }}
.stacked td:first-child {{ font-weight: 600 }}
@media (max-width: 500px) {{
  body {{ padding-inline: 12px }}
  pre {{ font-size: 12px }}
  .output_area pre, .input_area pre {{ padding-inline: 8px }}
}}
@media print {{ nav, .button, .aside {{ display: none }} }}
"""
