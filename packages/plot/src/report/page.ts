import { Markup, markup, type Content } from "../markup";

const STYLE = `
:root { color-scheme: light }
body { margin: 0 auto; padding: 40px 20px 64px; max-width: 760px; background: #fff; color: #1c2128;
  font: 15px/1.55 "Helvetica Neue", Helvetica, Arial, sans-serif; overflow-wrap: break-word }
h1 { margin: 0; font-size: 28px; line-height: 1.2; letter-spacing: -.01em }
h2 { margin: 44px 0 12px; padding-bottom: 6px; border-bottom: 1px solid #d0d5db; font-size: 19px }
h3 { margin: 24px 0 6px; font-size: 15px }
header p { margin: 6px 0 0; color: #59636e }
.verdict { margin: 20px 0; padding: 10px 14px; border-left: 4px solid #1a7f55; background: #eef8f3 }
.verdict.bad { border-color: #c0261d; background: #fdf0ee }
figure { margin: 24px 0 }
figure > svg { display: block; width: calc(100% + 24px); height: auto; margin: 0 -12px }
figcaption { color: #59636e; font-size: 13.5px }
.table { margin: 16px 0; overflow-x: auto }
table { width: 100%; border-collapse: collapse; border-block: 1.5px solid #1c2128; font-size: 14px }
th, td { padding: 5px 0 5px 18px; text-align: right; font-variant-numeric: tabular-nums }
td { white-space: nowrap }
th:first-child { padding-left: 0; text-align: left }
thead th { border-bottom: 1px solid #1c2128 }
tbody th { font-weight: normal }
tbody tr + tr > * { border-top: 1px solid #e9ecef }
pre { padding: 12px 14px; background: #f5f6f8; font: 13px/1.5 ui-monospace, Menlo, Consolas, monospace;
  white-space: pre-wrap; overflow-wrap: anywhere }
ul { padding-left: 20px }
li { margin: 4px 0 }
@page { margin: 18mm }
@media print {
  body { padding: 0 12px; max-width: none; font-size: 10.5pt }
  figure, pre, tr, .verdict { break-inside: avoid }
  h2, h3 { break-after: avoid }
}`;

/** The whole document. Its policy forbids scripts and every request. */
export function page(title: string, subtitle: string, body: Content): string {
  return markup`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${title}</title>
<style>${new Markup(STYLE)}</style>
</head>
<body>
<header><h1>${title}</h1><p>${subtitle}</p></header>
<main>${body}</main>
</body>
</html>
`.source;
}

/** A section, or nothing if it would be empty. */
export function section(heading: string, ...content: Content[]): Content {
  const body = markup`${content}`;
  return body.source !== "" && markup`\n<section><h2>${heading}</h2>${body}</section>`;
}

export function paragraph(text: string): Markup {
  return markup`<p>${text}</p>`;
}

export function list(items: readonly string[]): Content {
  return items.length > 0 && markup`<ul>${items.map((item) => markup`<li>${item}</li>`)}</ul>`;
}

/** The first cell of each row is its heading. */
export function table(headings: readonly string[], rows: readonly (readonly string[])[]): Content {
  const head = headings.map((heading) => markup`<th scope="col">${heading}</th>`);
  const body = rows.map(
    ([name, ...cells]) =>
      markup`<tr><th scope="row">${name}</th>${cells.map((cell) => markup`<td>${cell}</td>`)}</tr>\n`,
  );
  return (
    rows.length > 0 &&
    markup`<div class="table"><table><thead><tr>${head}</tr></thead><tbody>${body}</tbody></table></div>`
  );
}

export function verdict(good: boolean, headline: string, detail: string): Markup {
  return markup`<p class="verdict${!good && " bad"}"><strong>${headline}</strong> ${detail}</p>`;
}

export function listing(heading: string, text: string): Markup {
  return markup`<h3>${heading}</h3><pre>${text}</pre>`;
}
