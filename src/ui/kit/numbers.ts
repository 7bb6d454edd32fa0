/** Numbers as people type them: "1,200", "1 200", "0,003", "3e-4". */

export type Parsed<Value> = { value: Value } | { problem: string };

/** Thousands set off by one mark throughout, perhaps before a fraction. */
const GROUPED = /^(-?[1-9]\d{0,2}([,. '’_])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?$/;

/** NaN for text that is no number. `whole` says that a fraction is not what is asked for. */
export function parseNumber(typed: string, whole: boolean): Parsed<number> {
  const text = typed.normalize('NFKC').replace('−', '-').trim();
  const decimal = text === '' ? NaN : Number(text.replace(',', '.'));
  const [, integer, mark, fraction = '0'] = GROUPED.exec(text) ?? [];
  if (!integer) return { value: decimal };
  const grouped = Number(`${integer.replaceAll(mark, '')}.${fraction}`);
  if (Number.isNaN(decimal)) return { value: grouped };

  // Both readings stand. The studio itself writes 1,200 steps and a weight of 1.200.
  if (mark === (whole ? ',' : '.')) return { value: whole ? grouped : decimal };
  return { problem: `"${text}" could mean ${grouped} or ${decimal}. Type one of those.` };
}

/** The numbers of a list, each as typed. Spaces, semicolons and commas stand between them. */
export function splitNumbers(typed: string, whole: boolean): Parsed<string[]> {
  const parts = typed.split(/,?[\s;]+|,$/).filter((part) => part !== '');
  const items: string[] = [];
  for (const part of parts) {
    const single = parseNumber(part, whole);
    const isOne = 'problem' in single || (whole ? Number.isInteger : Number.isFinite)(single.value);
    // Where commas have spaces after them, one that has none is inside a number.
    if (isOne && (parts.length > 1 || !part.includes(','))) items.push(part);
    else if (isOne || /(^|,)[1-9]\d{0,2},\d{3}(,|$)/.test(part)) {
      return {
        problem: `In "${part}", a comma could part two values or be inside one. Put a space after each comma that parts them, or leave it out of the number.`,
      };
    } else items.push(...part.split(',').filter((item) => item !== ''));
  }
  return { value: items };
}
