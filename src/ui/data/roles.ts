/** Between a role a column, as the preview shows it, and a correction, as the reader takes it. */
import type { FileCorrection } from '../../corpus/corrections.ts';
import type { FileReport, Role } from '../../corpus/log.ts';

/** For when the columns themselves change, and what was said of the old ones no longer holds. */
export const NO_ROLES: FileCorrection = {
  textColumns: undefined,
  labelColumn: undefined,
  groupColumn: undefined,
  splitColumn: undefined,
};

/** The user's choices show even while the reader refuses them, so that they can be completed. */
export function rolesShown({ columns = [] }: FileReport, correction: FileCorrection): Role[] {
  return columns.map(({ role }, index) => {
    const column = String(index + 1);
    if (correction.textColumns?.includes(column)) return 'text';
    const chosen = (['label', 'group', 'split'] as const).find(
      (each) => correction[`${each}Column`] === column,
    );
    return chosen ?? (correction.textColumns ? 'ignored' : role);
  });
}

export function withRole(before: readonly Role[], column: number, role: Role): FileCorrection {
  const isSecondText = role === 'text' && before.includes('text') && before[column] !== 'text';
  const isDisplaced = (other: Role): boolean =>
    role === 'text' ? isSecondText && other === 'label' : other === role;
  const roles = before.map((other, index) => {
    if (index === column) return role;
    return isDisplaced(other) ? 'ignored' : other;
  });
  const columnsOf = (wanted: Role): string[] =>
    roles.flatMap((each, index) => (each === wanted ? String(index + 1) : []));
  // Where the reader had settled nothing, it is left to infer the rest from this one choice.
  const isUnsettled = before.every((each) => each === 'ignored');
  const none = isUnsettled ? undefined : null;
  return {
    textColumns: isUnsettled && role !== 'text' ? undefined : columnsOf('text'),
    labelColumn: columnsOf('label')[0] ?? none,
    groupColumn: columnsOf('group')[0] ?? none,
    splitColumn: columnsOf('split')[0] ?? none,
  };
}
