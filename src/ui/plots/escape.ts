/** Plotly reads tags and entities in any label, `%{...}` in a template and `$...$` as TeX. */
export function escapeForPlotly(text: string): string {
  return text.replace(/[&<>%$]/g, (sign) => `&#${sign.charCodeAt(0)};`);
}
