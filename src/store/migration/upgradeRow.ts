import { type Copy, type Row, UNREAD } from '../../model/rows.js';

interface OldCopy extends Copy {
  detour?: true;
}

/** A row as format 1 has it, where that differs from today's. */
export type OldRow = Row;

function upgradeCopy({ detour, ...copy }: OldCopy): Copy {
  return { ...copy, isDiverted: detour, reading: UNREAD };
}

export function upgradeRow(row: OldRow): Row {
  const { copy, replaced } = row.notes;
  return {
    ...row,
    notes: {
      ...row.notes,
      copy: copy && upgradeCopy(copy),
      replaced: replaced && { ...replaced, copy: upgradeCopy(replaced.copy) },
    },
  };
}
